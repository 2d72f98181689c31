import { join } from 'node:path';
import { expect } from 'chai';
import { viewGame } from '../../shared/engine/game.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { openClass } from '../support/classes.js';
import { folderWith } from '../support/cleanup.js';
import { openLecture } from '../support/lecture.js';
import { played, shipped } from '../support/levels.js';
import { serve } from '../support/server.js';
import { startFilter } from '../support/filter.js';
import { needsTmux, openTerminal } from '../support/terminal.js';

describe('on a terminal', () => {
  needsTmux();

  it('takes single keys, draws in colour and in place, and restores the terminal on Ctrl-C', async () => {
    const terminal = openTerminal(['play', 'classic']);
    await terminal.shows(/Hero: 1, 1/);
    terminal.press('D', 'Right', 'w');
    await terminal.shows(/Hero: 1, 3[^]*There is a wall that way/);
    expect(terminal.screen().match(/Hero:/g)).to.have.length(1);
    expect(terminal.screen('-e')).to.contain('\x1b[31mD');
    terminal.press('C-c');
    await terminal.shows(/exit 0\nicanon echo/);
    expect(terminal.modes()).to.equal('cursor=1 alternate=0 wrap=1');
  });

  it('asks for the floors, and asks before quitting', async () => {
    const terminal = openTerminal(['play', 'dungeon']);
    await terminal.shows(/How many floors/);
    terminal.press('2', 'Enter');
    await terminal.shows(/Floor: 1 of 2/);
    terminal.press('q', 'n', 'd');
    await terminal.shows(/Steps: 1/);
    terminal.press('q', 'y');
    await terminal.shows(/You quit[^]*exit 0/);
  });

  it('scrolls a board that is taller than the window with the player', async () => {
    const maze = ['|P|D|', ...Array(60).fill('| |'), '|h F|'].join('\n');
    const terminal = openTerminal(['play', join(folderWith({ 'tall.txt': maze }), 'tall.txt')], {
      height: 15,
    });
    await terminal.shows(/Dragon Maze: tall[^]*\|h F\|[^]*Hero: 61, 1/);
  });

  for (const [width, height] of [
    [80, 24],
    [28, 30],
    [28, 24],
  ]) {
    it(`cuts off no word at ${width} columns and ${height} rows`, async () => {
      const terminal = openTerminal(['play', 'dungeon', '--floors', '3'], { width, height });
      await terminal.shows(/q\s+quits\./);
      const level = await shipped('dungeon');
      const { info } = viewGame(played(level, { seed: 'any', floors: 3 }, ''));
      const legend = SHIPPED_GAMES.rulesetOf(level)
        .guide.tiles.filter(({ kind }) => kind !== 'wall')
        .map(({ symbols, name }) => `${symbols} ${name}`);
      const words = (text) => text.replace(/\s+/g, ' ');
      for (const text of ['Wombat Dungeon: dungeon', ...info, ...legend])
        expect(words(terminal.screen())).to.contain(words(text));
    });
  }

  it('breaks a link and a refusal that are wider than the window', async () => {
    const { url } = await serve();
    const terminal = openTerminal(['play', 'safe', '--server', url], { width: 28 });
    await terminal.shows(/0\s+watching/);
    expect(terminal.screen().replaceAll('\n', '')).to.match(/http:\S+\/watch\/\w{6}/);
    terminal.press('z');
    await terminal.shows(/That key does nothing here\.\s+The keys are w, a, s, d, f,\s+q\./);
  });

  it('wraps the list of a class in a narrow window', async () => {
    const server = await serve();
    const room = await openClass(server);
    await room.join('Ada');
    const terminal = openTerminal(['watch', `${server.url}/teach/${room.code}#${room.key}`], {
      width: 28,
    });
    await terminal.shows(/1\s+student\.[^]*Ada[^]*self-reported\.\s+q\s+leaves\./);
  });

  it('takes the keys of a Russian layout by their position', async () => {
    const terminal = openTerminal(['play', 'classic']);
    await terminal.shows(/Hero: 1, 1/);
    terminal.press('в', 'В', 'ы');
    await terminal.shows(/Hero: 2, 3/);
    terminal.press('й', 'н', 'ц');
    await terminal.shows(/Hero: 1, 3/);
    terminal.press('й', 'й');
    await terminal.shows(/exit 0/);
  });

  it('rewinds a live game and returns to it, and says when its link is too slow', async () => {
    const server = await serve();
    const [ada, line] = [await server.start('safe'), await server.line()];
    await ada.play(`d${'f'.repeat(39)}`);
    const watcher = openTerminal(['watch', `${line.url}/watch/${ada.id}`]);
    await watcher.shows(/The left arrow rewinds/);
    watcher.press('Left', 'Up');
    await watcher.shows(/Rewound to turn 29 of 40/);
    await ada.play('d');
    watcher.press('0');
    await watcher.shows(/Hero: 1, 1[^]*Rewound to turn 0 of 41/);
    watcher.press('l');
    await watcher.shows(/Hero: 1, 3[^]*is to move/);
    line.stall('to-client');
    await watcher.shows(/this board is not live/);
  });

  it('watches through a filter that blocks WebSockets', async () => {
    const server = await serve();
    const ada = await server.start('safe');
    const watcher = openTerminal([
      'watch',
      `${(await startFilter(server.url)).url}/watch/${ada.id}`,
    ]);
    await watcher.shows(/1 watching/);
    await ada.play('d');
    await watcher.shows(/Hero: 1, 2/);
  });

  it('shows a lost connection and comes back, while a watcher follows into the next game', async () => {
    const server = await serve();
    const line = await server.line();
    const player = openTerminal(['play', 'safe', '--server', line.url]);
    const [link] = await player.shows(/http\S+(?= +0 watching)/);
    const watcher = openTerminal(['watch', link]);
    await player.shows(/1 watching/);
    line.cut({ stayDown: true });
    await player.shows(/Reconnecting/);
    line.restore();
    await player.shows(/1 watching/);
    player.press('d', 'd', 'd', 'd');
    await watcher.shows(/The player wins!/);
    player.press('r');
    await player.shows(/Hero: 1, 1/);
    player.press('d');
    await watcher.shows(/Hero: 1, 2/);
    watcher.press('q');
    await watcher.shows(/exit 0\nicanon echo/);
  });

  it('takes a student into a round, to the spotlight and back', async () => {
    const server = await serve();
    const room = await openClass(server);
    const terminal = openTerminal([
      'play',
      '--server',
      server.url,
      '--class',
      room.code,
      '--name',
      'Ada',
    ]);
    await terminal.shows(/classic, played by Ada/);
    await room.control('start-round', { level: 'safe' });
    await terminal.shows(/safe, played by Ada/);
    const bob = await room.join('Bob');
    await room.control('spotlight', { student: await room.idOf('Bob') });
    await bob.move('d');
    await terminal.shows(/played by Bob[^]*Hero: 1, 2[^]*Spotlight on Bob/);
    await room.control('spotlight', { student: null });
    await terminal.shows(/played by Ada[^]*Hero: 1, 1/);
  });

  it('lets a student answer the hall, follow a rewind, steer and read a reply', async () => {
    const server = await serve();
    const { code, control, idOf, ada, seen } = await openLecture(server);
    const terminal = openTerminal([
      'play',
      '--server',
      server.url,
      '--class',
      code,
      '--name',
      'Di',
    ]);
    await terminal.shows(/3 watching[^]*Spotlight on Ada/);
    await control('ask');
    await terminal.shows(/asked for the next move: d, f/);
    terminal.press('Right');
    await terminal.shows(/You chose d/);
    await control('reveal');
    await terminal.shows(/The hall said d: 1 .* f: 0/);
    const student = await idOf('Di');
    await control('hand-over', { to: student });
    await terminal.shows(/Di has the controls/);
    terminal.press('d');
    await terminal.shows(/steered by others[^]*Hero: 1, 2/);
    await control('rewind', { turn: 0 });
    await control('ring', { square: { row: 1, col: 3 } });
    await control('reply', { student, text: 'Well done' });
    await terminal.shows(/to you: Well done[^]*shows turn 0 of 1[^]*Look at 1, 3[^]*Hero: 1, 1/);
    expect([ada.board.turn, (await seen(({ rewound }) => rewound)).rewound.turn]).to.eql([1, 0]);
  });
});
