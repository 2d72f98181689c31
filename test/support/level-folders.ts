// Folders as students hand them in, for every door through which a level comes.
import { strToU8, zipSync } from 'fflate';
import { PEN_MAZE, SAFE_MAZE, TWO_FLOORS } from './levels.js';

const startingWith = (start, size) => Buffer.concat([Buffer.from(start, 'latin1')], size);

export const PROGRAM = startingWith('\x7fELF\x02\x01\x01', 20_000);
export const LARGE_PROGRAM = startingWith('\x7fELF\x02\x01\x01', 3_000_000);

export const OTHER_GAME = [
  '8 16',
  '################',
  ...Array(3).fill('#.~.~.#.$.~.o.~#\n#~.#.~.~.#.~.#.#'),
  '#######@########',
].join('\n');

export const floorsIn = (folder, ending = '') => ({
  [`${folder}floor_1${ending}`]: TWO_FLOORS[0],
  [`${folder}floor_2${ending}`]: TWO_FLOORS[1],
});

export const MAZE_READ = [['+-----+-+', '|h P F|D|', '+-----+-+']];
export const FLOORS_READ = TWO_FLOORS.map((text) => text.split('\n').slice(1));

const maze = (others) => [{ 'maze.txt': SAFE_MAZE, ...others }, MAZE_READ];

/** Each is the files, and the floors that must be read from them. */
export const SOUND_FOLDERS = {
  'a program beside the maze': maze({ maze: PROGRAM }),
  'a large program': maze({ maze: LARGE_PROGRAM }),
  'a program for macOS': maze({ Maze: startingWith('\xcf\xfa\xed\xfe', 500) }),
  'a script that starts the game': maze({ maze: '#!/bin/sh\njava -cp bin Maze maze.txt\n' }),
  'an empty file called maze': maze({ maze: '' }),
  'a package called maze': maze({ 'maze/Maze.java': 'class Maze {}' }),
  'all that a build leaves': maze({
    'maze.cpp': 'int main() {}',
    'maze.o': PROGRAM,
    'a.out': PROGRAM,
    'Maze.class': startingWith('\xca\xfe\xba\xbe', 900),
    'maze.jar': startingWith('PK\x03\x04', 900),
    'maze.png': startingWith('\x89PNG', 1_200_000),
    'maze.pdf': '%PDF-1.4',
  }),
  'an older maze below the one at the top': maze({ 'old/maze.txt': PEN_MAZE }),
  'floors in maps': [{ ...floorsIn('maps/', '.txt'), 'src/Floor.cpp': '//' }, FLOORS_READ],
  'floors in maps, and a program called maze': [
    { ...floorsIn('maps/'), maze: PROGRAM },
    FLOORS_READ,
  ],
  'a program that is named like a floor': [{ ...floorsIn(''), floor3: PROGRAM }, FLOORS_READ],
  'a report at the top': [{ 'Maze.pdf': '%PDF-1.4', 'src/maze.txt': SAFE_MAZE }, MAZE_READ],
  "a build's copy, saved in another way": [
    { 'bin/maze.txt': `${SAFE_MAZE}\n`.replaceAll('\n', '\r\n'), 'src/maze.txt': SAFE_MAZE },
    MAZE_READ,
  ],
  "the folders of tools, and a program's output": [
    {
      'p2/src/main/resources/maze.txt': SAFE_MAZE,
      'p2/output/maze.txt': 'Welcome, brave knight!\nYour move:',
      '.git/maze.txt': PEN_MAZE,
      '__MACOSX/p2/maze.txt': PEN_MAZE,
      'node_modules/game/maze.txt': PEN_MAZE,
    },
    MAZE_READ,
  ],
};

/** Each is the files, the code of the one error, and a part of its message. */
export const REFUSED_FOLDERS = {
  'different levels': [
    { 'easy/maze.txt': SAFE_MAZE, '<b>hard/maze.txt': PEN_MAZE, ...floorsIn('maps/') },
    'several-levels',
    '<b>hard/"',
  ],
  'a copy that has gone stale': [
    { 'bin/maze.txt': SAFE_MAZE, 'src/maze.txt': SAFE_MAZE.replace('P', '?') },
    'several-levels',
    'different levels in 2 folders',
  ],
  'mazes under other names': [
    { 'maze1.txt': SAFE_MAZE, 'maze2.txt': PEN_MAZE, 'notes.txt': 'Mine' },
    'no-level',
    'maze2.txt".',
  ],
  'only the program': [{ maze: PROGRAM, 'maze.cpp': '//' }, 'no-level', 'is a compiled program'],
  'only a large program': [
    { maze: LARGE_PROGRAM, 'maze1.txt': SAFE_MAZE },
    'no-level',
    'maze1.txt".',
  ],
  'a damaged top floor': [{ ...floorsIn('maps/'), 'maps/floor_2': '\0\0\0' }, 'binary', 'binary'],
  "another game's floors": [
    { 'maps/floor_1': OTHER_GAME, 'maps/floor_2': OTHER_GAME },
    'not-a-level',
    'neither Dragon Maze nor Wombat Dungeon',
  ],
};

export const inFolder = (folder, files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]),
  );

export const zipOf = (files, level = 6) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([path, content]) => [
        path,
        typeof content === 'string' ? strToU8(content) : content,
      ]),
    ),
    { level },
  );
