# One scenario for each rule of Dragon Maze. A seed is one whose draws bring the situation about.
name: The hero moves up on w
draw: |
  +----+-+
  |    |D|
  | h  +-+
  |   PF |
  +------+
seed: 1
steps:
  - keys: w
    info:
      - 'Hero: 1, 2'
    board: |
      +----+-+
      | h  |D|
      |    +-+
      |   PF |
      +------+
---
name: The hero moves down on s
draw: |
  +----+-+
  |    |D|
  | h  +-+
  |   PF |
  +------+
seed: 1
steps:
  - keys: s
    board: |
      +----+-+
      |    |D|
      |    +-+
      | h PF |
      +------+
---
name: The hero moves left on a
draw: |
  +----+-+
  |    |D|
  | h  +-+
  |   PF |
  +------+
seed: 1
steps:
  - keys: a
    board: |
      +----+-+
      |    |D|
      |h   +-+
      |   PF |
      +------+
---
name: The hero moves right on d
draw: |
  +----+-+
  |    |D|
  | h  +-+
  |   PF |
  +------+
seed: 1
steps:
  - keys: d
    board: |
      +----+-+
      |    |D|
      |  h +-+
      |   PF |
      +------+
---
name: The hero waits on f, while the dragon moves
draw: |
  |h   D PF|
seed: 2
steps:
  - keys: f
    board: |
      |h  D  PF|
---
name: The hero is refused by each kind of wall
draw: |
  +-+-----
  |h+ D PF
  +-+-----
steps:
  - keys: w
    error: blocked
  - keys: a
    error: blocked
  - keys: s
    error: blocked
  - keys: d
    error: blocked
    turn: 0
    board: |
      +-+-----
      |h+ D PF
      +-+-----
---
name: The hero is refused by the edge where the border has a gap
draw: |
  h  D PF|
steps:
  - keys: a
    error: blocked
    turn: 0
    board: |
      h  D PF|
---
name: The hero is refused by the dragon
draw: |
  |hD PF|
steps:
  - keys: d
    error: blocked
    turn: 0
    board: |
      |hD PF|
---
name: The hero rescues the princess, and is H from then on
draw: |
  |hP  F|D|
seed: 1
steps:
  - keys: dd
    info:
      - 'Princess: rescued'
    board: |
      |  H F|D|
---
name: The hero wins on the exit with her, and the dragon does not move
draw: |
  |hPFD |
seed: 2
steps:
  - keys: dd
    status: won
    board: |
      |  HD |
---
name: The hero stands on the exit without her, and is told so
draw: |
  |hF P|D|
seed: 1
steps:
  - keys: d
    events:
      - princess-inside
    board: |
      | h P|D|
---
name: The hero leaves the exit showing again
draw: |
  |hF P|D|
seed: 1
steps:
  - keys: dd
    events: []
    board: |
      | FhP|D|
---
name: The dragon draws once from four directions, and stays at a wall
draw: |
  |h   D|PF
seed: 1
steps:
  - keys: f
    board: |
      |h   D|PF
---
name: The dragon stays off the princess
draw: |
  |h  DP F
seed: 1
steps:
  - keys: f
    board: |
      |h  DP F
---
name: The dragon may enter her square once she is rescued
draw: |
  |F  hP D|
seed: 399
steps:
  - keys: daaf
    board: |
      |F H D  |
---
name: The dragon stays off the exit
draw: |
  |h  DF P
seed: 1
steps:
  - keys: f
    board: |
      |h  DF P
---
name: The dragon stays off the hero, and so catches him
draw: |
  |h D PF
seed: 2
steps:
  - keys: d
    status: lost
    board: |
      | hD PF
---
name: The dragon catches the hero by stepping next to him
draw: |
  |h D PF
seed: 2
steps:
  - keys: f
    status: lost
    events:
      - caught
    board: |
      |hD  PF
---
name: The dragon spares a hero who stepped next to it, by walking away
draw: |
  |h D PF
seed: 1
steps:
  - keys: d
    board: |
      | h DPF
---
name: The dragon does not catch across a corner
draw: |
  |h  PF
  |  D |
seed: 2
steps:
  - keys: f
    board: |
      |h  PF
      | D  |
---
name: The dragon catches across a corner with the diagonal option
draw: |
  |h  PF
  |  D |
seed: 2
diagonal: true
steps:
  - keys: f
    status: lost
    board: |
      |h  PF
      | D  |
