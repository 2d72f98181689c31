import { statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { ARCHIVE } from '@mazecast/runner/basics/paths';
import type { Entry } from '@mazecast/runner/bots/building';
import { LEFT_OUT, LINKED, listOrNothing } from '@mazecast/runner/files/folder';
import { COMPILED_FILE, SOURCE_FILE } from '@mazecast/runner/languages/list';
import { findProgramFile } from '@mazecast/runner/running/commands';
import { Failure } from '../failure.js';
import { complain } from '../terminal/text.js';
import { isContestFolder } from './contest-folder.js';

/** Short enough for a name in a class, with room for a number after it. */
const LONGEST_NAME = 50;

/** `names` go with `programs`, in order. Folders of results are no entrants, even among them. */
export function findEntries(
  programs: readonly string[],
  names: readonly string[],
  { entrants, out }: { readonly entrants?: string; readonly out?: string | undefined },
): Entry[] {
  const entries = [
    ...programs.map((program, index) => entryOf(program, isSource(program), names[index])),
    ...(entrants === undefined ? [] : pathsIn(entrants, out)).map((path) => entryOf(path, true)),
  ];
  const taken = new Set<string>();
  return entries.map((entry) => {
    let { name } = entry;
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${entry.name} ${number}`;
    if (name !== entry.name)
      complain(`${entry.program} plays as ${name}, since its name is taken.`);
    taken.add(name.toLowerCase());
    return { ...entry, name };
  });
}

function entryOf(program: string, isSource: boolean, given?: string): Entry {
  const isFile = isSource && !statSync(program).isDirectory();
  const own = isSource ? basename(resolve(program)) : program;
  const plain = (isFile ? own.replace(/(\.tar)?\.\w+$/, '') : own).replace(/[\s\p{C}]+/gu, ' ');
  const name = given ?? Array.from(plain).slice(0, LONGEST_NAME).join('').trim();
  return { name: name || 'bot', program, isSource };
}

/** A script that can be run as it is stays a command. */
function isSource(program: string): boolean {
  try {
    if (statSync(program).isDirectory() || ARCHIVE.test(program)) return true;
  } catch {
    return false;
  }
  // Windows has no bit that says what can be run.
  const canRun =
    process.platform !== 'win32' && findProgramFile(resolve(program), '.') !== undefined;
  return (canRun ? COMPILED_FILE : SOURCE_FILE).test(program);
}

function pathsIn(folder: string, out: string | undefined): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new Failure(`--entrants takes a folder, and ${folder} is none.`);
  const listed = listOrNothing(folder)
    .filter(({ name }) => !name.startsWith('.') && !LEFT_OUT.test(name) && !LINKED.test(name))
    .map(({ name }) => join(folder, name))
    .filter((path) => out === undefined || resolve(path) !== resolve(out))
    .filter((path) => !isContestFolder(path));
  const isEntrant = (path: string): boolean => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return (
      stats !== undefined && (stats.isDirectory() || ARCHIVE.test(path) || SOURCE_FILE.test(path))
    );
  };
  const [paths, others] = [listed.filter(isEntrant), listed.filter((path) => !isEntrant(path))];
  if (paths.length === 0)
    throw new Failure(
      `There is no entrant in ${folder}. Each is a folder, an archive or a source file in it.`,
    );
  if (others.length > 0) complain(`These are no programs, and do not play: ${others.join(', ')}`);
  return paths;
}
