import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { strToU8, zipSync } from 'fflate';
import { rank } from '../../cli/bots/ranking.js';
import { botJson, nodeBot, nodeCommand, pythonBot } from '../support/bots.js';
import { openClass } from '../support/classes.js';
import { folderWith } from '../support/cleanup.js';
import { needsCompilers } from '../support/hand-ins.js';
import { SAFE_MAZE } from '../support/levels.js';
import { runCli } from '../support/programs.js';
import { range, serve } from '../support/server.js';

const QUICK = pythonBot('print("d")');
const SLOW = pythonBot('print("d" if board["turn"] % 2 else "f")');
const CONTEST = ['maze.txt', '--entrants', 'in', '--games', '2', '--seed', 's'];
const PATIENT = ['--move-time', '10000'];

function withEntrants(files) {
  const entries = Object.entries(files).map(([name, content]) => [`in/${name}`, content]);
  return { cwd: folderWith({ 'maze.txt': SAFE_MAZE, ...Object.fromEntries(entries) }) };
}

const placesIn = (standings) => standings.map((each) => `${each.rank} ${each.name}`);

describe("a contest's ranking", () => {
  const games = (name, wins, turns, otherwise = 'lost') =>
    range(100).map((at) => ({
      name,
      ...(at < wins ? { outcome: 'won', turns } : { outcome: otherwise, turns: 3 }),
    }));

  it('goes by win rate, then by the turns of wins, then by forfeits', () => {
    const standings = rank([
      ...games('crasher', 0, 0, 'failed'),
      ...games('loser', 0, 0),
      ...games('reckless', 25, 71),
      ...games('careful', 90, 200),
      ...games('twin', 90, 200),
      ...games('brisk', 90, 150),
    ]);
    expect(placesIn(standings)).to.eql([
      '1 brisk',
      '2 careful',
      '2 twin',
      '4 reckless',
      '5 loser',
      '6 crasher',
    ]);
    expect(standings[1].meanTurns).to.equal(200);
    expect(standings[1].winRateInterval.map((share) => share.toFixed(3))).to.eql([
      '0.826',
      '0.945',
    ]);
  });
});

describe('a contest', () => {
  needsCompilers();

  it('lets several commands play the same seeds, under their names', async () => {
    const cwd = folderWith({
      'maze.txt': SAFE_MAZE,
      'quits.cjs': nodeBot(`console.log('q')`),
      'wins.cjs': nodeBot(`console.log('d')`),
    });
    const programs = ['quits', 'wins'].flatMap((name) => [
      '--program',
      nodeCommand(`${name}.cjs`),
      '--name',
      name,
    ]);
    const { status, standings, games } = await botJson(
      ['maze.txt', ...programs, '--games', '2', '--seed', 's', ...PATIENT],
      { cwd },
    );
    expect([status, ...placesIn(standings)]).to.eql([0, '1 wins', '2 quits']);
    expect(games.map(({ name, seed }) => `${name} ${seed}`)).to.eql([
      'quits s-1',
      'wins s-1',
      'quits s-2',
      'wins s-2',
    ]);
  });

  it('builds folders, zips and files, goes on past a broken one, and writes it all down', async () => {
    const options = withEntrants({
      'Ada/src/bot.py': SLOW,
      'Grace.zip': zipSync({ 'bot.py': strToU8(QUICK) }),
      '=SUM(1).py': pythonBot('print("hello")'),
      'Linus.cpp': 'int main() { oops }',
      'notes.txt': '',
    });
    const { status, stdout, stderr } = await runCli(['bot', ...CONTEST, ...PATIENT], options);
    expect(status, stderr).to.equal(0);
    expect(stdout).to.match(
      /1 +100.0% +34.2% to 100.0% +4.0 +4 to 4 +0 +Grace\n +2 +100.0% .* 8.0 .* Ada\n/,
    );
    expect(stdout).to.contain('Could not play: Linus');
    expect(stderr).to.match(/do not play: in.notes\.txt[^]*Linus cannot play[^]*oops/);

    const out = join(options.cwd, 'contest');
    const lines = readFileSync(join(out, 'ranking.csv'), 'utf8').split('\r\n');
    expect(lines.slice(1, 4)).to.eql([
      '1,Grace,2,2,0,100,34.24,100,4,4,4,',
      '2,Ada,2,2,0,100,34.24,100,8,8,8,',
      "3,'=SUM(1),2,0,2,0,0,65.76,,,,",
    ]);
    expect(lines[4]).to.match(/^,Linus,{10}.*oops/);
    expect(readdirSync(join(out, 'replays'))).to.have.members(['Ada', 'Grace', '_SUM_1_']);
    const replay = await runCli([
      'replay',
      join(out, 'replays', 'Ada', 'maze-2.json'),
      '--scenario',
    ]);
    expect(replay.stdout).to.contain('s-2');
  });

  it("keeps an entrant from the others' files, from the user's, and from the network", async () => {
    const { url } = await serve();
    const options = withEntrants({ 'rival.py': QUICK });
    const tries = [
      `open(${JSON.stringify(join(options.cwd, 'in', 'rival.py'))})`,
      `open(${JSON.stringify(join(options.cwd, 'made'))}, "w")`,
      `__import__("socket").create_connection(("127.0.0.1", ${new URL(url).port}))`,
    ];
    // It gives up the game as soon as one of these works.
    const before = [
      'key = "d"',
      ...tries.map((each) => `try:\n    ${each}\n    key = "q"\nexcept OSError:\n    pass`),
    ];
    const spy = join(
      folderWith({ 'spy.py': pythonBot('print(key)', before.join('\n')) }),
      'spy.py',
    );
    const { standings } = await botJson([...CONTEST, '--program', spy, ...PATIENT], options);
    expect(standings.find(({ name }) => name === 'spy')).to.include({ won: 2 });
    const free = await botJson(['maze.txt', '--program', `python3 ${spy}`, ...PATIENT], options);
    expect(free.games[0].outcome).to.equal('quit');
  });

  it('stops a program at its caps, which costs the others nothing', async () => {
    const options = withEntrants({
      'forker.py':
        'import os, time\nfor _ in range(100):\n    if os.fork() == 0:\n        break\ntime.sleep(60)\n',
      'fragile.py':
        'import threading, time\nfor _ in range(100):\n    threading.Thread(target=time.sleep, args=[60], daemon=True).start()\n',
      'glutton.py': 'import time\nheld = b"x" * (1200 << 20)\ntime.sleep(60)\n',
      'honest.py': QUICK,
      'printer.py': 'while True:\n    print("x" * 9999, end="")\n',
    });
    const { games } = await botJson([...CONTEST, '--games', '1', ...PATIENT], options);
    expect(games.map(({ fault, outcome }) => fault ?? outcome)).to.eql([
      'The program started more than 64 processes at turn 0.',
      'The program started more than 64 processes at turn 0.',
      'The program used more than 1024 MB of memory at turn 0.',
      'won',
      'The program printed without end at turn 0.',
    ]);
  });

  it("leaves an earlier contest's results alone, and takes them for no entrant", async () => {
    const cwd = folderWith({ 'maze.txt': SAFE_MAZE, 'Ada.py': QUICK });
    const args = ['bot', 'maze.txt', '--entrants', '.', '--games', '1', ...PATIENT];
    await runCli([...args, '--seed', 'first'], { cwd });
    const { stdout, stderr } = await runCli([...args, '--seed', 'second'], { cwd });
    expect(stderr).to.contain('the replays are in contest-2.');
    expect(stdout).not.to.contain('Could not play');
    const gamesIn = (folder) => readFileSync(join(cwd, folder, 'games.csv'), 'utf8');
    expect(gamesIn('contest')).to.contain('Ada,maze.txt,first,won');
    expect(gamesIn('contest-2')).to.contain('Ada,maze.txt,second,won');
  });

  it('fails when nobody can play', async () => {
    const { status, stderr } = await runCli(
      ['bot', ...CONTEST],
      withEntrants({ 'Ada/notes.txt': '' }),
    );
    expect([status, stderr.includes('No entrant can play.')]).to.eql([1, true]);
  });

  describe('in a class', () => {
    async function setUp() {
      const server = await serve({ rateLimit: true });
      const room = await openClass(server);
      const options = {
        ...withEntrants({ 'Ada.py': QUICK, 'Grace.py': SLOW }),
        env: { XDG_STATE_HOME: folderWith() },
      };
      const args = ['bot', ...CONTEST, ...PATIENT, '--server', server.url, '--pace', '0'];
      return {
        room,
        options,
        hold: (code = room.code) => runCli([...args, '--class', code], options),
      };
    }

    it('is played on the wall under the same names, each time', async () => {
      const { room, hold } = await setUp();
      await room.join('Grace');
      for (let run = 0; run < 2; run++) expect(await hold()).to.include({ status: 0 });
      for (const [name, turn] of Object.entries({ Ada: 4, 'Grace (bot)': 8 }))
        await room.wall.untilStudent(
          (each, board) => each.name === name && board?.turn === turn && board.status === 'won',
        );
      expect((await room.results()).map(({ student }) => student)).to.have.members([
        'Ada',
        'Grace',
        'Grace (bot)',
      ]);
    });

    it('keeps its results, and says why, when an open round is in the way', async () => {
      const { room, options, hold } = await setUp();
      await room.control('start-round', { level: 'safe' });
      const { status, stdout, stderr } = await hold();
      expect([status, stderr.includes('has a round open')], stderr).to.eql([1, true]);
      expect(stdout).to.contain('Grace');
      expect(readdirSync(join(options.cwd, 'contest'))).to.include('ranking.csv');
    });

    it('finds a wrong code before any game is played', async () => {
      const { options, hold } = await setUp();
      expect(await hold('K7MP4QD')).to.include({ status: 1, stdout: '' });
      expect(readdirSync(options.cwd)).to.not.include('contest');
    });
  });
});
