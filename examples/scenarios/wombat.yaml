# One scenario for each rule of Wombat Dungeon. A seed is one whose draws bring the situation about.
name: The player walks, and leaves E on the board
draw: |
  #E  X#
steps:
  - keys: d
    info:
      - 'Floor: 1 of 1'
      - 'Steps: 1'
    board: |
      #EP X#
---
name: The player starts on P where there is no E
draw: |
  # P X#
steps:
  - keys: a
    board: |
      #PE X#
---
name: The player treats P as floor where there is an E
draw: |
  #E PX#
steps:
  - board: |
      #P  X#
---
name: The player spends a step on a wall, while wombats move
draw: |
  #E  W X#
seed: 1
steps:
  - keys: a
    events:
      - bumped
    info:
      - 'Steps: 1'
    board: |
      #P   WX#
---
name: The player meets a wall at the edge of the board
draw: |
  E X#
steps:
  - keys: a
    events:
      - bumped
    board: |
      P X#
---
name: The player spends a step on a locked door
draw: |
  #EDX#
steps:
  - keys: d
    events:
      - door-locked
    info:
      - 'Steps: 1'
    board: |
      #PDX#
---
name: The player spends a step on u away from the ladder
draw: |
  #E X#
steps:
  - keys: u
    events:
      - no-ladder
    info:
      - 'Steps: 1'
    board: |
      #P X#
---
name: The player uses up a key on a door, which is floor from then on
draw: |
  #EKD X#
steps:
  - keys: ddd
    info:
      - 'Keys: 0'
    board: |
      #E  PX#
---
name: The player leaves a fourth key where it lies
draw: |
  #EKKKK X#
steps:
  - keys: ddddd
    info:
      - 'Keys: 3'
    board: |
      #E   KPX#
---
name: The player picks up and counts apples
draw: |
  #EAA X#
steps:
  - keys: ddd
    info:
      - 'Apples: 2'
    board: |
      #E  PX#
---
name: The player wins on X at once, before any wombat moves
draw: |
  #EXW #
steps:
  - keys: d
    status: won
    board: |
      #EPW #
---
name: Teleports draw from the squares that are no wall, no door and hold no wombat
draw: |
  #ET D W#X#
seed: 6
steps:
  - keys: d
    board: |
      #ETPD W#X#
---
name: Teleports go again from another T
draw: |
  #ET T X#
seed: 44
steps:
  - keys: d
    board: |
      #ET TPX#
---
name: Teleports pick up a key that they land on
draw: |
  #ET KX#
seed: 2
steps:
  - keys: da
    info:
      - 'Keys: 1'
    board: |
      #ETP X#
---
name: Teleports pick up an apple that they land on
draw: |
  #ET AX#
seed: 2
steps:
  - keys: d
    info:
      - 'Apples: 1'
    board: |
      #ET PX#
---
name: Teleports win on the exit
draw: |
  #ET#X#
seed: 1
steps:
  - keys: d
    status: won
    board: |
      #ET#P#
---
name: Teleports never draw a walled-off area of blanks
draw: |
  #ET#   #X#
seed: 3
steps:
  - keys: d
    board: |
      #PT#   #X#
---
name: Teleports count a wombat's area as inhabited
draw: |
  #ET#  W#X#
seed: 6
steps:
  - keys: d
    board: |
      #ET#P W#X#
---
name: Teleports count an area behind a door as connected
draw: |
  #ETD  #X#
seed: 2
steps:
  - keys: d
    board: |
      #ETD P#X#
---
name: Ladders do nothing until u
draw:
  - |
    #EKAL#W#
  - |
    #W#W#E L#
  - |
    #E X#
seed: 1
steps:
  - keys: ddd
    events:
      - on-ladder
    board: |
      #E  P#W#
---
name: Ladders start the next floor with keys and apples kept, and nothing else happens
draw:
  - |
    #EKAL#W#
  - |
    #W#W#E L#
  - |
    #E X#
seed: 1
steps:
  - keys: dddu
    info:
      - 'Floor: 2 of 3'
      - 'Steps: 0'
      - 'Keys: 1'
      - 'Apples: 1'
      - 'Wombats: 2'
    board: |
      #W#W#P L#
---
name: Ladders are drawn as the exit on the last floor played
draw:
  - |
    #EKAL#W#
  - |
    #W#W#E L#
  - |
    #E X#
floors: 1
steps:
  - info:
      - 'Floor: 1 of 1'
    board: |
      #PKAX#W#
---
name: Ladders are the exit on the last floor played
draw:
  - |
    #EKAL#W#
  - |
    #W#W#E L#
  - |
    #E X#
seed: 1
floors: 2
steps:
  - keys: dddudd
    status: won
    board: |
      #W#W#E P#
---
name: Ladders lead nowhere beside a real exit
draw: |
  #ELX#
steps:
  - keys: du
    events:
      - top-floor
    board: |
      #EPX#
---
name: Wombats are stopped by a wall, a door, E and another wombat
draw: |
  #W# WD WE WW#X#
seed: 1045
steps:
  - keys: u
    board: |
      #W# WD WP WW#X#
---
name: Wombats take nothing and ignore T
draw: |
  #E WKAT X#
seed: 13
steps:
  - keys: uuuu
    board: |
      #P  KATWX#
---
name: Wombats hide what they stand on
draw: |
  #E WK X#
seed: 1
steps:
  - keys: u
    board: |
      #P  W X#
---
name: Wombats send an adjacent player back to E, with everything kept
draw: |
  #EKKD  W X#
seed: 227
steps:
  - keys: dddd
    events:
      - caught
    info:
      - 'Keys: 1'
      - 'Steps: 4'
    board: |
      #P    W  X#
---
name: Wombats catch a player on their own square
draw: |
  #E W X#
seed: 2
steps:
  - keys: d
    events:
      - caught
    board: |
      #PW  X#
---
name: Wombats do not catch a player on E
draw: |
  #EW X#
seed: 2
steps:
  - keys: u
    events:
      - no-ladder
    board: |
      #PW X#
---
name: Wombats do not catch across a corner
draw: |
  #E  X#
  #  W #
seed: 3
steps:
  - keys: d
    board: |
      #EP X#
      #  W #
---
name: Wombats catch across a corner with the diagonal option
draw: |
  #E  X#
  #  W #
seed: 3
diagonal: true
steps:
  - keys: d
    events:
      - caught
    board: |
      #P  X#
      #  W #
---
name: Wombats gain one on step 30, neither on E nor on the player's square
draw: |
  #E    X#
seed: 2
steps:
  - keys: uuuuuuuuuuuuuuuuuuuuuuuuuuuuud
    events:
      - wombat-appeared
    board: |
      #EP  WX#
---
name: Wombats catch at once with a newcomer
draw: |
  #E    X#
seed: 4
steps:
  - keys: uuuuuuuuuuuuuuuuuuuuuuuuuuuuud
    events:
      - wombat-appeared
      - caught
    board: |
      #P W  X#
---
name: Wombats gain none when no square is free
draw: |
  #E#X#
seed: 1
steps:
  - keys: uuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuu
    info:
      - 'Wombats: 1'
    board: |
      #P#W#
