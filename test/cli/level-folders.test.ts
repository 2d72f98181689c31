import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { readLevelAt } from '../../server/levels/disk.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { readLevel } from '../../shared/index.js';
import { folderWith } from '../support/cleanup.js';
import {
  floorsIn,
  FLOORS_READ,
  inFolder,
  LARGE_PROGRAM,
  MAZE_READ,
  PROGRAM,
  REFUSED_FOLDERS,
  SOUND_FOLDERS,
  zipOf,
} from '../support/level-folders.js';
import { PEN_MAZE, SAFE_MAZE, SAFE_ROUTE, TWO_FLOORS } from '../support/levels.js';
import { runCli, serveProcess } from '../support/programs.js';
import { range, rejection, serve, until } from '../support/server.js';

const zipped = (bytes) =>
  readLevelAt(SHIPPED_GAMES, join(folderWith({ 'ann.zip': bytes }), 'ann.zip'));
const places = ({ errors }) => errors.map(({ file, code }) => `${file} ${code}`);

const DOORS = {
  'a folder': (files) =>
    readLevelAt(SHIPPED_GAMES, join(folderWith(inFolder('ann', files)), 'ann')),
  'a zip of the files': (files) => zipped(zipOf(files)),
  'a zip of the folder, not compressed': (files) => zipped(zipOf(inFolder('p', files), 0)),
  'a list of files': (files) =>
    readLevel(
      'ann',
      Object.entries(files).map(([name, content]) => ({ name, content: Buffer.from(content) })),
    ),
};

describe('a hand-in as a level', () => {
  for (const [door, read] of Object.entries(DOORS)) {
    describe(`from ${door}`, () => {
      for (const [quirk, [files, floors]] of Object.entries(SOUND_FOLDERS)) {
        it(`is read with ${quirk}`, async () => {
          const { level, errors, warnings } = await read(files);
          expect([errors, warnings, level?.name, level?.floors]).to.eql([[], [], 'ann', floors]);
        });
      }
      for (const [fault, [files, code, words]] of Object.entries(REFUSED_FOLDERS)) {
        it(`is refused once for ${fault}`, async () => {
          const { errors } = await read(files);
          expect(errors.map((error) => error.code)).to.eql([code]);
          expect(errors[0].message).to.contain(words);
        });
      }
    });
  }

  it('has its problems placed in the original, and not in the copy', async () => {
    const broken = SAFE_MAZE.replace('h ', 'h?');
    const folder = folderWith({ 'bin/maze.txt': broken, 'src/res/maze.txt': broken });
    expect(places(await readLevelAt(SHIPPED_GAMES, folder))).to.eql([
      'src/res/maze.txt bad-character',
    ]);
  });

  it('is found in a zip from PowerShell, and in one with a large .git', async () => {
    const objects = Object.fromEntries(range(1500).map((n) => [`.git/objects/${n}`, '']));
    for (const files of [floorsIn('p\\maps\\'), { ...objects, ...floorsIn('maps/') }])
      expect((await zipped(zipOf(files))).level.floors).to.eql(FLOORS_READ);
  });

  const ODD_FILES = {
    'a pipe': (path) => execFileSync('mkfifo', [path]),
    'a broken link': (path) => symlinkSync('nowhere', path),
    'a looping link': (path) => symlinkSync(path, path),
    'a link to a device': (path) => symlinkSync('/dev/zero', path),
  };
  for (const [kind, make] of Object.entries(ODD_FILES)) {
    it(`ignores ${kind} called maze, and refuses one in place of a floor`, async () => {
      const folder = folderWith({ 'a/maze.txt': SAFE_MAZE, ...floorsIn('b/') });
      make(join(folder, 'a/maze'));
      make(join(folder, 'b/floor_3'));
      expect((await readLevelAt(SHIPPED_GAMES, join(folder, 'a'))).level.floors).to.eql(MAZE_READ);
      expect(places(await readLevelAt(SHIPPED_GAMES, join(folder, 'b')))).to.eql([
        'floor_3 unreadable',
      ]);
    });
  }

  it('follows a link to a file, and none to a folder', async () => {
    const folder = folderWith({ 'ann/src/mine': SAFE_MAZE, 'bob/maze.txt': PEN_MAZE });
    symlinkSync('mine', join(folder, 'ann/src/maze.txt'));
    symlinkSync('..', join(folder, 'ann/up'));
    symlinkSync('.', join(folder, 'ann/maze'));
    expect((await readLevelAt(SHIPPED_GAMES, join(folder, 'ann'))).level.floors).to.eql(MAZE_READ);
  });

  it('is searched 8 folders deep, and no deeper', async () => {
    const at = (depth) => readLevelAt(SHIPPED_GAMES, folderWith(floorsIn('d/'.repeat(depth))));
    expect((await at(8)).level.floors).to.eql(FLOORS_READ);
    expect((await at(9)).errors[0].fix).to.contain('searched 8 deep');
  });

  it('is not guessed at when there is too much to search, unless it lies at the top', async () => {
    const folder = folderWith({ 'a/maze.txt': SAFE_MAZE });
    for (const number of range(1001)) mkdirSync(join(folder, `b${number}`));
    expect((await readLevelAt(SHIPPED_GAMES, folder)).errors.map(({ code }) => code)).to.eql([
      'too-many-files',
    ]);
    for (const [name, text] of Object.entries(floorsIn('')))
      writeFileSync(join(folder, name), text);
    expect((await readLevelAt(SHIPPED_GAMES, folder)).level.floors).to.eql(FLOORS_READ);
  });
});

describe('the commands, given hand-ins', () => {
  const PILE = {
    'ann/maze.txt': SAFE_MAZE,
    'ann/maze': LARGE_PROGRAM,
    ...floorsIn('bob/maps/', '.txt'),
    'cat/easy/maze.txt': SAFE_MAZE,
    'cat/\x1b[2Jhard/maze.txt': PEN_MAZE,
    'dan/src/maze.txt': SAFE_MAZE.replace('h ', 'h?'),
  };

  it('check says where each level is, or how to choose one', async () => {
    const cwd = folderWith(PILE);
    symlinkSync('loop', join(cwd, 'loop'));
    const { stdout, stderr } = await runCli(['check', 'ann', 'bob', 'cat', 'dan', 'loop'], { cwd });
    expect(stdout)
      .to.contain('ann: ok. Dragon Maze, 1 floor, can be won in 4 moves.\n')
      .and.match(/^bob: ok\. Wombat Dungeon, 2 floors.* It was found in maps\/$/m)
      .and.contain('5 levels: 2 passed, 3 refused');
    expect(stderr)
      .to.match(/^cat:1:1: error: There are different levels in 2 folders: .*"easy\/"/m)
      .and.contain('Choose one by giving its own folder.')
      .and.contain('dan/src/maze.txt:3:5: error: "?" is not a tile')
      .and.not.contain('\x1b');
  });

  it('show, play and bot find the level', async () => {
    const cwd = folderWith(PILE);
    expect((await runCli(['show', 'bob'], { cwd })).stdout).to.contain('Floor 2 of 2');
    const input = 'd\nd\nd\nd\n';
    expect((await runCli(['play', 'ann'], { cwd, input })).stdout).to.contain('YOU WIN!');
    const bot = await runCli(['bot', 'bob', '--games', '2'], { cwd });
    expect(bot.status, bot.stderr).to.equal(0);
  });

  it("mark checks a hand-in's level once, and neither its program nor its report", async () => {
    const cwd = folderWith({
      'ann/maze': PROGRAM,
      'ann/maze.pdf': '%PDF-1.4',
      'ann/bin/maze.txt': '|h?P F|D|',
      'ann/src/maze.txt': '|h?P F|D|',
    });
    const { stdout } = await runCli(['mark', 'dragon', 'ann', '--json'], { cwd });
    expect(JSON.parse(stdout)[0].levels).to.eql([
      {
        path: 'src/maze.txt',
        ok: false,
        problems: ['maze.txt:1:3: "?" is not a tile of this game.'],
      },
    ]);
  });

  it('serve --levels offers each, and sees a change in a sub-folder', async () => {
    const folder = folderWith({ ...PILE, maze: PROGRAM, 'maze.txt': SAFE_MAZE, game: PROGRAM });
    const server = await serve({ levelFolders: [folder] });
    const ids = (await server.client.api.levels()).levels.map(({ id }) => id);
    expect(ids).to.include.members(['ann', 'bob', 'maze']).and.not.include('cat');
    expect(await rejection(server.start('game'))).to.include({ code: 'no-level' });
    expect((await rejection(server.start('cat'))).message).to.contain('"easy/"');
    for (const name of ['ann', 'maze', 'maze.txt'])
      expect(await (await server.start(name)).play(SAFE_ROUTE)).to.include({ status: 'won' });

    writeFileSync(join(folder, 'bob/maps/floor_1.txt'), TWO_FLOORS[0].replace('K', 'A'));
    expect((await server.client.api.level('bob')).floors[0][1]).to.equal('#EAL#W#');
    renameSync(join(folder, 'cat/easy'), join(folder, 'cat/.easy'));
    expect((await server.client.api.level('cat')).floors[0]).to.have.length(5);
  });

  it('serve --levels says that it leaves a zip out', async () => {
    const folder = folderWith({ 'ann.zip': zipOf({ 'maze.txt': SAFE_MAZE }) });
    const server = await serveProcess(['--levels', folder]);
    await until(() => /zip left out/.test(server.stdout + server.stderr));
    expect(server.stdout + server.stderr).to.contain('ann.zip');
  });

  it('an upload takes paths, and leaves out the program', async () => {
    const { api } = (await serve()).client;
    const upload = (files) =>
      api.upload({
        files: Object.entries(files).map(([name, content]) => ({
          name,
          content: Buffer.from(content).toString('base64'),
          encoding: 'base64',
        })),
      });
    const program = LARGE_PROGRAM.subarray(0, 1_200_000);
    for (const [files, floors] of [
      [{ maze: program, 'maze.txt': SAFE_MAZE }, MAZE_READ],
      [floorsIn('maps/'), FLOORS_READ],
    ])
      expect((await upload(files)).floors.map(({ rows }) => rows)).to.eql(floors);
    const { details } = await rejection(upload(REFUSED_FOLDERS['different levels'][0]));
    expect(details.errors.map(({ code }) => code)).to.eql(['several-levels']);
  });
});
