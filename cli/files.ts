import { accessSync, constants, mkdirSync, writeFileSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { causeOf, codeOf } from '@mazecast/shared/basics/errors';
import { decodeFile } from '@mazecast/shared/levels/decode';
import { LARGEST_REPLAY_BYTES } from '@mazecast/shared/protocol/replay-page';
import { Failure, orFail } from './failure.js';

/** Reads a replay or a scenario, in whichever encoding an editor or a shell saved it. */
export async function readText(path: string): Promise<string> {
  let bytes;
  try {
    if ((await stat(path)).size > LARGEST_REPLAY_BYTES)
      throw new Error('it is larger than 16 MiB.');
    bytes = await readFile(path);
  } catch (error) {
    throw new Failure(
      `Cannot read ${path}: ${codeOf(error) === 'ENOENT' ? 'there is no such file.' : causeOf(error)}`,
    );
  }
  return orFail(decodeFile(bytes), `${path}: `);
}

/** Makes the folder too. */
export function writeText(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    const cause = codeOf(error) === 'EISDIR' ? 'it is a folder, and no file.' : causeOf(error);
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
