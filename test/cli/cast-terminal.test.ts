import { expect } from 'chai';
import { handIn, keysOf, PYTHON, WALKS_UP } from '../support/cast-programs.js';
import { needsCompilers } from '../support/hand-ins.js';
import { serve } from '../support/server.js';
import { needsTmux, openTerminal } from '../support/terminal.js';

const PATH = 'path = "maze.txt"';

describe('mazecast cast, on a real terminal', () => {
  needsCompilers();
  needsTmux();

  async function onTerminal(changes) {
    const server = await serve();
    const terminal = openTerminal(['cast', 'dragon', '--server', server.url, ...PYTHON], {
      cwd: handIn(changes),
    });
    const [link, id] = await terminal.shows(/http\S+\/watch\/(\w+)/);
    await terminal.shows(/Your move:/);
    return { terminal, link, id, server, spectator: await server.client.watch(id) };
  }

  it('lets a line be edited, marks the square for a watcher, and leaves the terminal as it was on Ctrl-C', async () => {
    const { terminal, link, spectator, server, id } = await onTerminal(WALKS_UP);
    const watcher = openTerminal(['watch', link]);
    await watcher.shows(/a student's program/);
    terminal.press('a', 'BSpace', 'd', 'Enter');
    await watcher.shows(/\+-----\+-D-\+ <\n[^]*Rule dragon-walls broken/);
    terminal.press('C-c');
    await terminal.shows(/dragon-walls[^]*exit 130\nicanon echo/);
    expect(await spectator.untilOver()).to.include({ status: 'quit' });
    expect(keysOf(await server.client.api.replay(id))).to.equal('d');
  });

  it('says why it stops a program that prints for ever after Ctrl-D', async () => {
    const { terminal } = await onTerminal([
      'input("Your move: ").lower()',
      '(print("Your move:", flush=True), sys.stdin.readline().strip())[1]\n        while not key: print("What? " * 99)',
    ]);
    terminal.press('C-d');
    await terminal.shows(/printed without end once its input had ended/);
  });

  it('follows a program that takes keys without Enter @long', async () => {
    const { terminal, spectator } = await onTerminal([
      'input("Your move: ")',
      '(print("Your move:", flush=True), sys.stdin.read(1))[1]',
      PATH,
      `${PATH}; import tty; tty.setcbreak(0)`,
    ]);
    terminal.press('d', 'w', 'd', 'd', 'd');
    expect(await spectator.untilOver()).to.deep.include({ status: 'won', broken: [] });
  });
});
