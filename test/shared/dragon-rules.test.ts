import { expect } from 'chai';
import { viewGame } from '../../shared/engine/game.js';
import { CLASSIC_ROUTE, played, shipped } from '../support/levels.js';
import { scenarios } from '../support/rules.js';
import { range } from '../support/server.js';

const WALL = 'There is a wall that way.';

describe('Dragon Maze', () => {
  describe('the hero', () => {
    const room = ['+----+-+', '|    |D|', '| h  +-+', '|   PF |', '+------+'].join('\n');
    const withHero = (row, col) =>
      room
        .replace('h', ' ')
        .split('\n')
        .map((text, at) => (at === row ? `${text.slice(0, col)}h${text.slice(col + 1)}` : text));
    scenarios({
      'moves up on w': { before: room, keys: 'w', after: withHero(1, 2), info: ['Hero: 1, 2'] },
      'moves down on s': { before: room, keys: 's', after: withHero(3, 2) },
      'moves left on a': { before: room, keys: 'a', after: withHero(2, 1) },
      'moves right on d': { before: room, keys: 'd', after: withHero(2, 3) },
      'waits on f, while the dragon moves': {
        before: '|h   D PF|',
        keys: 'f',
        draws: ['left'],
        after: '|h  D  PF|',
      },
      'is refused by each kind of wall, and nothing is drawn': {
        before: `
          +-+-----
          |h+ D PF
          +-+-----`,
        keys: 'wasd',
        after: `
          +-+-----
          |h+ D PF
          +-+-----`,
        refusal: WALL,
        counts: [],
      },
      'is refused by the edge where the border has a gap': {
        before: 'h  D PF|',
        keys: 'a',
        after: 'h  D PF|',
        refusal: WALL,
      },
      'is refused by the dragon': {
        before: '|hD PF|',
        keys: 'd',
        after: '|hD PF|',
        refusal: 'The dragon is in the way.',
        counts: [],
      },
      'rescues the princess, and is H from then on': {
        before: '|hP  F|D|',
        keys: 'dd',
        after: '|  H F|D|',
        info: ['Princess: rescued'],
      },
      'wins on the exit with her, and the dragon does not move': {
        before: '|hPFD |',
        keys: 'dd',
        after: '|  HD |',
        status: 'won',
        counts: [4],
      },
      'stands on the exit without her, and is told so': {
        before: '|hF P|D|',
        keys: 'd',
        after: '| h P|D|',
        events: ['princess-inside'],
      },
      'leaves the exit showing again': {
        before: '|hF P|D|',
        keys: 'dd',
        after: '| FhP|D|',
        events: [],
      },
    });
  });

  describe('the dragon', () => {
    scenarios({
      'draws once from four directions, and stays at a wall': {
        before: '|h   D|PF',
        keys: 'f',
        draws: ['right'],
        after: '|h   D|PF',
        counts: [4],
      },
      'stays off the princess': {
        before: '|h  DP F',
        keys: 'f',
        draws: ['right'],
        after: '|h  DP F',
      },
      'may enter her square once she is rescued': {
        before: '|F  hP D|',
        keys: 'daaf',
        draws: ['up', 'up', 'left', 'left'],
        after: '|F H D  |',
      },
      'stays off the exit': { before: '|h  DF P', keys: 'f', draws: ['right'], after: '|h  DF P' },
      'stays off the hero, and so catches him': {
        before: '|h D PF',
        keys: 'd',
        draws: ['left'],
        after: '| hD PF',
        status: 'lost',
      },
      'catches the hero by stepping next to him': {
        before: '|h D PF',
        keys: 'f',
        draws: ['left'],
        after: '|hD  PF',
        status: 'lost',
        events: ['caught'],
      },
      'spares a hero who stepped next to it, by walking away': {
        before: '|h D PF',
        keys: 'd',
        draws: ['right'],
        after: '| h DPF',
      },
      'does not catch across a corner': {
        before: '|h  PF\n|  D |',
        keys: 'f',
        draws: ['left'],
        after: '|h  PF\n| D  |',
      },
      'catches across a corner with the diagonal option': {
        before: '|h  PF\n|  D |',
        diagonal: true,
        keys: 'f',
        draws: ['left'],
        after: '|h  PF\n| D  |',
        status: 'lost',
      },
    });
  });

  describe('on classic', () => {
    it("shows the handout's lines, exactly", async () => {
      expect(viewGame(played(await shipped('classic'), { seed: '' }, '')).info).to.eql([
        'Hero: 1, 1',
        'Dragon: 1, 15',
        'Princess: 9, 1',
        'Make your move! Valid moves are w, a, s, d, f (to wait)',
      ]);
    });

    it('is won about 32% of the time by the shortest route, sent blindly', async () => {
      const level = await shipped('classic');
      const games = range(4000).map((seed) => played(level, { seed: `${seed}` }, CLASSIC_ROUTE));
      const wins = games.filter(({ status }) => status === 'won');
      expect(wins.length / games.length).to.be.within(0.29, 0.35);
      expect(viewGame(wins[0])).to.include({ turn: 71 });
      expect(viewGame(wins[0]).info.at(-1)).to.equal('YOU WIN!');
      expect(viewGame(games.find(({ status }) => status === 'lost')).info.at(-1)).to.equal(
        'GAME OVER',
      );
    });
  });
});
