import { accessSync, constants, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { escapePath, globSync } from 'tinyglobby';
import { causeOf, codeOf } from '@mazecast/shared/basics/errors';
import { decodeFile } from '@mazecast/shared/levels/decode';
import { LARGEST_REPLAY_BYTES } from '@mazecast/shared/protocol/replay-page';
import { Failure, orFail } from './failure.js';

/** Reads a replay or a scenario, in whichever encoding an editor or a shell saved it. */
export async function readText(path: string): Promise<string> {
  return orFail(decodeFile(await readBytes(path)), `${path}: `);
}

export async function readBytes(path: string): Promise<Buffer> {
  try {
    if ((await stat(path)).size > LARGEST_REPLAY_BYTES)
      throw new Error('it is larger than 16 MiB.');
    return await readFile(path);
  } catch (error) {
    throw new Failure(
      `Cannot read ${path}: ${codeOf(error) === 'ENOENT' ? 'there is no such file.' : causeOf(error)}`,
    );
  }
}

/** cmd and PowerShell leave `hand-ins/*` as it was typed. A pattern that matches nothing stays, for the error to name. */
export function withWildcards(paths: readonly string[]): string[] {
  return paths.flatMap((path) => {
    const [cwd, pattern] = [dirname(path), basename(path)];
    if (!/[*?]/.test(pattern) || existsSync(path)) return path;
    const literal = pattern.replace(/[^*?]+/g, escapePath);
    const names = globSync(literal, { cwd, onlyFiles: false, expandDirectories: false, deep: 1 });
    return names.length === 0 ? path : names.map((name) => join(cwd, basename(name))).sort();
  });
}

const WRITING_FAULTS: Partial<Record<string, string>> = {
  EISDIR: 'it is a folder, and no file.',
  EBUSY: 'another program, such as Excel, has it open. Close it there, and run this again.',
};

/** Makes the folder too. */
export function writeText(path: string, text: string | Uint8Array): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    const cause = WRITING_FAULTS[String(codeOf(error))] ?? causeOf(error);
    throw new Failure(`Cannot write ${path}: ${cause}`);
  }
}

export function checkWritable(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    const cause = codeOf(error) === 'EEXIST' ? 'it is a file, and no folder.' : causeOf(error);
    throw new Failure(`Cannot write to ${folder}: ${cause}`);
  }
}
