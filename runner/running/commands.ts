// Finds the program that a command names, and spells the command as the system wants it.
import { resolve } from 'node:path';
import which from 'which';

const CMD = ['cmd.exe', '/d', '/s', '/c'];
const MINGW_MAKE = 'mingw32-make';
/** The name of a program, at the start of a line or after && or |. */
const PROGRAM_WORD = /(?<=(?:^|[&|])\s*)(?:"[^"]*"|[^\s&|]+)/g;

/** Undefined if there is none that can be run. */
export function findProgramFile(name: string, cwd: string): string | undefined {
  const isPath = /[\\/]/.test(name);
  const places = [
    ...(isPath || process.platform === 'win32' ? [resolve(cwd, name)] : []),
    ...(isPath ? [] : [name]),
    ...(name === 'make' && process.platform === 'win32' ? [MINGW_MAKE] : []),
  ];
  return places.flatMap((place) => which.sync(place, { nothrow: true }) ?? [])[0];
}

/** For a line from a course file, to which arguments may be added. */
export function throughShell(line: string): string[] {
  return process.platform === 'win32'
    ? [...CMD, forCmd(line)]
    : ['sh', '-c', `${line.trim()} "$@"`, 'sh'];
}

/** cmd takes the slash in `./game` for the start of a flag, and runs only the first of several lines. */
export function forCmd(line: string): string {
  const joined = line.trim().replace(/\s*\n\s*/g, ' && ');
  return joined.replace(PROGRAM_WORD, (word) => word.replaceAll('/', '\\'));
}

/** `args` as one text are passed on as they are. */
export interface Spawnable {
  readonly file: string;
  readonly args: string[] | string;
}

/** On Windows, node-pty wants a program's whole path, a batch file needs cmd, and cmd knows no escaped quotes. */
export function spawnable([name = '', ...args]: readonly string[], cwd: string): Spawnable {
  if (process.platform !== 'win32') return { file: name, args };
  const file = findProgramFile(name, cwd) ?? name;
  const quoted = (word: string): string => (/^[\w.:\\/=-]+$/.test(word) ? word : `"${word}"`);
  const throughCmd = (line: string, more: readonly string[]): Spawnable => ({
    file: process.env.ComSpec ?? 'cmd.exe',
    args: `${CMD.slice(1).join(' ')} "${[line, ...more.map(quoted)].join(' ')}"`,
  });
  if (CMD.every((word, index) => word === [name, ...args][index]))
    return throughCmd(args[CMD.length - 1] ?? '', args.slice(CMD.length));
  return /\.(bat|cmd)$/i.test(file) ? throughCmd(quoted(file), args) : { file, args };
}
