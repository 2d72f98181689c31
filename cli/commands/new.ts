import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf } from '../../server/failures.js';
import { newCode } from '../../server/secrets.js';
import { generateLevel } from '../../shared/engine/generate.js';
import type { Difficulty, Size } from '../../shared/engine/generating.js';
import { isLevelFileName } from '../../shared/text/file-names.js';
import { writeLevel } from '../../shared/text/write-level.js';
import { Failure, orFail } from '../failure.js';
import { say } from '../terminal/text.js';

interface Flags {
  readonly size?: Size;
  readonly floors?: number;
  readonly difficulty: Difficulty;
  readonly seed?: string;
  readonly out?: string;
}

export function run(
  ruleset: string,
  { size, floors, difficulty, seed = newCode(), out }: Flags,
): void {
  const files = writeLevel(orFail(generateLevel({ ruleset, ...size, floors, difficulty, seed })));
  const folder = out ?? `${ruleset}-${seed.replace(/[^\w-]/g, '_')}`;
  try {
    // A leftover floor would become part of the new level.
    const taken = existsSync(folder) && readdirSync(folder).find(isLevelFileName);
    if (taken) throw new Error(`it holds ${taken} already. Choose another folder with --out.`);
    mkdirSync(folder, { recursive: true });
    for (const { name, content } of files)
      writeFileSync(join(folder, name), content, { flag: 'wx' });
  } catch (error) {
    throw new Failure(`Cannot write to ${folder}: ${causeOf(error)}`);
  }
  say(`Wrote ${files.map(({ name }) => join(folder, name)).join(', ')} from the seed ${seed}.`);
  say(`Play it with: mazecast play ${folder}`);
}
