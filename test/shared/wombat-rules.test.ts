import { expect } from 'chai';
import { enact, scenarios } from '../support/rules.js';
import { range } from '../support/server.js';

describe('Wombat Dungeon', () => {
  describe('the player', () => {
    scenarios({
      'walks, and leaves E on the board': {
        before: '#E  X#',
        keys: 'd',
        after: '#EP X#',
        info: ['Floor: 1 of 1', 'Steps: 1'],
      },
      'starts on P where there is no E': { before: '# P X#', keys: 'a', after: '#PE X#' },
      'treats P as floor where there is an E': { before: '#E PX#', keys: '', after: '#P  X#' },
      'spends a step on a wall, while wombats move': {
        before: '#E  W X#',
        keys: 'a',
        draws: ['right'],
        after: '#P   WX#',
        events: ['bumped'],
        info: ['Steps: 1'],
      },
      'meets a wall at the edge of the board': {
        before: 'E X#',
        keys: 'a',
        after: 'P X#',
        events: ['bumped'],
      },
      'spends a step on a locked door': {
        before: '#EDX#',
        keys: 'd',
        after: '#PDX#',
        events: ['door-locked'],
        info: ['Steps: 1'],
      },
      'spends a step on u away from the ladder': {
        before: '#E X#',
        keys: 'u',
        after: '#P X#',
        events: ['no-ladder'],
        info: ['Steps: 1'],
      },
      'uses up a key on a door, which is floor from then on': {
        before: '#EKD X#',
        keys: 'ddd',
        after: '#E  PX#',
        info: ['Keys: 0'],
      },
      'leaves a fourth key where it lies': {
        before: '#EKKKK X#',
        keys: 'ddddd',
        after: '#E   KPX#',
        info: ['Keys: 3'],
      },
      'picks up and counts apples': {
        before: '#EAA X#',
        keys: 'ddd',
        after: '#E  PX#',
        info: ['Apples: 2'],
      },
      'wins on X at once, before any wombat moves': {
        before: '#EXW #',
        keys: 'd',
        after: '#EPW #',
        status: 'won',
        counts: [],
      },
    });
  });

  describe('teleports', () => {
    scenarios({
      'draw from the squares that are no wall, no door and hold no wombat': {
        before: '#ET D W#X#',
        keys: 'd',
        draws: [2],
        after: '#ETPD W#X#',
        counts: [5, 4],
      },
      'go again from another T': {
        before: '#ET T X#',
        keys: 'd',
        draws: [3, 4],
        after: '#ET TPX#',
        counts: [6, 6],
      },
      'pick up a key that they land on': {
        before: '#ET KX#',
        keys: 'da',
        draws: [3],
        after: '#ETP X#',
        info: ['Keys: 1'],
      },
      'pick up an apple that they land on': {
        before: '#ET AX#',
        keys: 'd',
        draws: [3],
        after: '#ET PX#',
        info: ['Apples: 1'],
      },
      'win on the exit': {
        before: '#ET#X#',
        keys: 'd',
        draws: [2],
        after: '#ET#P#',
        status: 'won',
      },
      'never draw a walled-off area of blanks': {
        before: '#ET#   #X#',
        keys: 'd',
        draws: [0],
        after: '#PT#   #X#',
        counts: [3],
      },
      "count a wombat's area as inhabited": {
        before: '#ET#  W#X#',
        keys: 'd',
        draws: [2],
        after: '#ET#P W#X#',
        counts: [5, 4],
      },
      'count an area behind a door as connected': {
        before: '#ETD  #X#',
        keys: 'd',
        draws: [3],
        after: '#ETD P#X#',
        counts: [5],
      },
    });
  });

  describe('ladders', () => {
    const tower = ['#EKAL#W#', '#W#W#E L#', '#E X#'];
    scenarios({
      'do nothing until u': {
        before: tower,
        keys: 'ddd',
        after: '#E  P#W#',
        events: ['on-ladder'],
      },
      'start the next floor with keys and apples kept, and nothing else happens': {
        before: tower,
        keys: 'dddu',
        after: '#W#W#P L#',
        info: ['Floor: 2 of 3', 'Steps: 0', 'Keys: 1', 'Apples: 1', 'Wombats: 2'],
        counts: [4, 4, 4],
      },
      'are drawn as the exit on the last floor played': {
        before: tower,
        floors: 1,
        keys: '',
        after: '#PKAX#W#',
        info: ['Floor: 1 of 1'],
      },
      'are the exit on the last floor played': {
        before: tower,
        floors: 2,
        keys: 'dddudd',
        after: '#W#W#E P#',
        status: 'won',
      },
      'lead nowhere beside a real exit': {
        before: '#ELX#',
        keys: 'du',
        after: '#EPX#',
        events: ['top-floor'],
      },
    });
  });

  describe('wombats', () => {
    scenarios({
      'are stopped by a wall, a door, E and another wombat': {
        before: '#W# WD WE WW#X#',
        keys: 'u',
        draws: ['right', 'right', 'right', 'right', 'left'],
        after: '#W# WD WP WW#X#',
      },
      'take nothing and ignore T': {
        before: '#E WKAT X#',
        keys: 'uuuu',
        draws: ['right', 'right', 'right', 'right'],
        after: '#P  KATWX#',
      },
      'hide what they stand on': {
        before: '#E WK X#',
        keys: 'u',
        draws: ['right'],
        after: '#P  W X#',
      },
      'send an adjacent player back to E, with everything kept': {
        before: '#EKKD  W X#',
        keys: 'dddd',
        draws: ['up', 'up', 'up', 'left'],
        after: '#P    W  X#',
        events: ['caught'],
        info: ['Keys: 1', 'Steps: 4'],
      },
      'catch a player on their own square': {
        before: '#E W X#',
        keys: 'd',
        draws: ['left'],
        after: '#PW  X#',
        events: ['caught'],
      },
      'do not catch a player on E': {
        before: '#EW X#',
        keys: 'u',
        after: '#PW X#',
        events: ['no-ladder'],
      },
      'do not catch across a corner': {
        before: '#E  X#\n#  W #',
        keys: 'd',
        draws: ['down'],
        after: '#EP X#\n#  W #',
      },
      'catch across a corner with the diagonal option': {
        before: '#E  X#\n#  W #',
        diagonal: true,
        keys: 'd',
        draws: ['down'],
        after: '#P  X#\n#  W #',
        events: ['caught'],
      },
      "gain one on step 30, neither on E nor on the player's square": {
        before: '#E    X#',
        arrange: { steps: 29 },
        keys: 'd',
        draws: [2],
        after: '#EP  WX#',
        counts: [4],
        events: ['wombat-appeared'],
      },
      'catch at once with a newcomer': {
        before: '#E    X#',
        arrange: { steps: 29 },
        keys: 'd',
        draws: [0],
        after: '#P W  X#',
        events: ['wombat-appeared', 'caught'],
      },
      'gain none when no square is free': {
        before: '#E#X#',
        keys: 'u'.repeat(60),
        after: '#P#W#',
        info: ['Wombats: 1'],
      },
    });

    it('gain one on steps 30, 60 and 90, and on no other', () => {
      const count = (steps) =>
        enact({ before: '#E      X#', keys: 'u'.repeat(steps) }).monsters.length;
      expect(range(100).filter((step) => count(step + 1) > count(step))).to.eql([29, 59, 89]);
    });
  });
});
