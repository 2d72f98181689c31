import { expect } from 'chai';
import { needsCompilers, remarksOn, withVerdict } from '../support/hand-ins.js';
import { GEM_STAYS, INTO_BATS, refereeCave } from '../support/own-games.js';

const SEEDED = ['bats = []\n', 'bats = []; random.seed(7)\n'];
const WAYS = 'list(WAYS.values())';

const bugs = {
  'wall: upwards there are none': [
    "tile == '#' or",
    "(tile == '#' and (key != 'w' or to[0] == 0)) or",
  ],
  'bat: it is no obstacle': INTO_BATS,
  'locked: it opens with one gem left': ['gems() > 0', 'gems() > 1'],
  'gem: it stays': GEM_STAYS,
  'bitten: it costs nothing': ['lives -= 1', 'pass'],
  'died: it takes one bite more': ['lives <= 0', 'lives < 0'],
  'escaped: the game goes on': ["print('You are out!'); break", 'continue'],
  'moves: bats fly onto gems': ["rows[to[0]][to[1]] == ' ' and", "rows[to[0]][to[1]] in ' *' and"],
  'unknown-key: it is a wait': ["print('What?'); continue", "key = 'f'"],
  'quit: q does nothing': ["if key == 'q': break", 'pass'],
  'escaped: a bat moves on the last board': [
    "show(); print('You are out!')",
    "bats = [(1, 1)]; show(); print('You are out!')",
  ],
  'chances: bats favour the left while the miner waits': [
    WAYS,
    `${WAYS} + [(0, -1)] * (12 if key == 'f' else 0)`,
  ],
  'chances: no bat flies up': [WAYS, `${WAYS}[1:]`],
  'chances: bats favour the right': [WAYS, `${WAYS} + [(0, 1)]`],
};

describe('bugs in a program of Gem Cave', () => {
  needsCompilers();

  for (const [title, changes] of Object.entries(bugs))
    it(`fails only ${title} @long`, async () => {
      const report = await refereeCave([...SEEDED, ...changes]);
      expect(withVerdict(report, 'fail'), remarksOn(report)).to.eql([title.split(':')[0]]);
    });
});
