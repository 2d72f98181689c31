# The rules that both games share.
name: The shortest route wins classic, when the dragon lets it
level: classic
seed: 3
steps:
  - info:
      - 'Hero: 1, 1'
      - 'Dragon: 1, 15'
      - 'Princess: 9, 1'
      - Make your move! Valid moves are w, a, s, d, f (to wait)
  - keys: ddssddssssssaawwaass
    events: rescued
  - keys: wwddssddddwwddwwwwww ddddddssaassssddwwdd ddssaassddd
    status: won
    turn: 71
    info: YOU WIN!
  - keys: a
    error: game-over
---
name: Keys work in either case
level: classic
steps:
  - keys: Dd
    info: 'Hero: 1, 3'
---
name: An unknown key is refused in a maze, and costs no turn
level: classic
steps:
  - keys: u
    error: unknown-key
    turn: 0
    info: 'Dragon: 1, 15'
---
name: An unknown key is refused in a dungeon, and costs no step
level: dungeon
steps:
  - keys: f
    error: unknown-key
    info: 'Steps: 0'
---
name: Quitting a maze adds a turn, and nothing moves
level: classic
steps:
  - keys: q
    status: quit
    turn: 1
    info: ['Hero: 1, 1', 'Dragon: 1, 15']
---
name: Quitting a dungeon adds a turn, and nothing moves
level: dungeon
steps:
  - keys: q
    status: quit
    turn: 1
    info: 'Steps: 0'
---
name: A dungeon gains a wombat on every 30th step of a floor
draw: |
  #E      X#
steps:
  - { keys: uuuuuuuuuu uuuuuuuuuu uuuuuuuuu, info: 'Wombats: 0' }
  - { keys: u, info: 'Wombats: 1' }
  - { keys: uuuuuuuuuu uuuuuuuuuu uuuuuuuuu, info: 'Wombats: 1' }
  - { keys: u, info: 'Wombats: 2' }
