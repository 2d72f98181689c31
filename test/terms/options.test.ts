import { join } from 'node:path';
import { expect } from 'chai';
import { drawLevel, playKey, startGame, unwrap, viewGame } from '../../shared/index.js';
import { folderWith } from '../support/cleanup.js';
import { runCli } from '../support/programs.js';
import { rejection, serve } from '../support/server.js';
import { FIVE_KEYS, WIN } from '../support/five-keys.js';

const played = (drawing, options, keys) =>
  viewGame(
    [...keys].reduce(
      (game, key) => unwrap(playKey(game, key)),
      unwrap(startGame(drawLevel(drawing), { seed: 'a', ...options })),
    ),
  );

describe('options that are numbers', () => {
  it('change how many keys are held, and when a wombat comes', () => {
    const keysAfter = (options) => played(FIVE_KEYS, options, 'ddddd').inventory.keys;
    expect([{}, { keyLimit: 1 }, { keyLimit: 5 }].map(keysAfter)).to.eql([3, 1, 5]);
    expect(played(FIVE_KEYS, { keyLimit: 1 }, 'dd').events[0].text).to.equal(
      'You cannot carry more than 1 key.',
    );
    const wombatsAfter = (steps) =>
      played('#E        X#', { wombatEvery: 4 }, 'w'.repeat(steps)).monsters.length;
    expect([3, 4, 7, 8].map(wombatsAfter)).to.eql([0, 1, 1, 2]);
  });

  it('are stored with a game, and left out where they are the usual ones', async () => {
    const server = await serve({ levels: { vault: FIVE_KEYS } });
    const game = await server.start({ level: 'vault', keyLimit: 5, wombatEvery: 30 });
    expect(await game.play(WIN)).to.include({ status: 'won' });
    const replay = await server.client.api.replay(game.id);
    expect(replay.options).to.eql({ floors: 2, diagonal: false, keyLimit: 5 });
    const file = join(folderWith({ 'game.json': JSON.stringify(replay) }), 'game.json');
    expect((await runCli(['replay', file])).stdout).to.contain('holds: won');
  });

  for (const [start, message] of [
    [{ level: 'tower', keylimit: 5 }, 'There is no option "keylimit". Did you mean "keyLimit"?'],
    [
      { level: 'tower', wombatsEvery: 5 },
      'There is no option "wombatsEvery". Did you mean "wombatEvery"?',
    ],
    [{ level: 'safe', diagonl: true }, 'There is no option "diagonl". Did you mean "diagonal"?'],
    [{ level: 'tower', keyLimit: 0 }, '"keyLimit" must be a whole number from 1 to 99.'],
    [{ level: 'safe', keyLimit: 5 }, 'Dragon Maze has no option "keyLimit".'],
    [{ level: 'tower', letters: { W: '#' } }, '"letters": "#" would stand for two things.'],
  ])
    it(`refuses ${JSON.stringify(start)}, in the kit and in the engine`, async () => {
      expect(await rejection((await serve()).start(start))).to.include({
        code: 'bad-options',
        message,
      });
      const { level, ...options } = start;
      const drawn = drawLevel(level === 'safe' ? '|hP F|D|' : '#EX#');
      expect(startGame(drawn, { seed: '', ...options })).to.include({ message });
    });

  it('are refused in plain words where they have a fraction', async () => {
    const { message } = await rejection((await serve()).start({ level: 'tower', keyLimit: 2.5 }));
    expect(message).to.contain('"keyLimit": expected a whole number');
  });

  it('are fields of a scenario', async () => {
    const scenario =
      "draw: '#EKKKKX#W#'\nkeyLimit: 4\nletters: { W: S }\nsteps:\n  - keys: dddd\n    inventory: { keys: 4 }\n    board: '#E   PX#S#'\n";
    expect((await runCli(['test', folderWith({ 'a.yaml': scenario })])).stdout).to.contain(
      '1 passed, 0 failed',
    );
  });
});
