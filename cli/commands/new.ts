import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '@mazecast/server/basics/paths';
import { newCode } from '@mazecast/server/basics/secrets';
import { causeOf } from '@mazecast/shared/basics/errors';
import type { Difficulty, Size } from '@mazecast/shared/engine/generator';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { generateLevel, writeLevel } from '@mazecast/shared/games/levels';
import { isLevelFileName } from '@mazecast/shared/levels/file-names';
import { writeStarter } from '../bots/starter.js';
import { Failure, orFail, WRONG_USAGE } from '../failure.js';
import { writeText } from '../files.js';
import { say } from '../terminal/text.js';

interface Flags {
  readonly size?: Size;
  readonly floors?: number;
  readonly difficulty: Difficulty;
  readonly seed?: string;
  readonly language?: string;
  readonly out?: string;
}

export function run(gameSet: GameSet, what: string, flags: Flags): void {
  const { language, out } = flags;
  if (what === 'bot' && language !== undefined) return writeStarter(language, out);
  if (what === 'bot') throw new Failure('Choose --language java, cpp or python.', WRONG_USAGE);
  if (language !== undefined) throw new Failure('--language is for "new bot".', WRONG_USAGE);
  if (what === 'game') writeGame(out);
  else writeNewLevel(gameSet, what, flags);
}

function writeGame(folder = 'my-game'): void {
  const source = join(PACKAGE_ROOT, 'examples', 'starters', 'game');
  const names = [
    'game.js',
    ...readdirSync(join(source, 'levels')).map((name) => join('levels', name)),
  ];
  const taken = names.find((name) => existsSync(join(folder, name)));
  if (taken)
    throw new Failure(`${join(folder, taken)} is there already. Choose another folder with --out.`);
  for (const name of names) writeText(join(folder, name), readFileSync(join(source, name), 'utf8'));
  say(`Wrote ${names.map((name) => join(folder, name)).join(' and ')}.`);
  say(
    `Play it with: mazecast play --game ${/^[\w./-]+$/.test(folder) ? folder : JSON.stringify(folder)}`,
  );
}

function writeNewLevel(
  gameSet: GameSet,
  ruleset: string,
  { size, floors, difficulty, seed = newCode(), out }: Flags,
): void {
  const level = orFail(generateLevel(gameSet, { ruleset, ...size, floors, difficulty, seed }));
  const files = writeLevel(gameSet, level);
  const folder = out ?? `${ruleset}-${seed.replace(/[^\w-]/g, '_')}`;
  try {
    // A leftover floor would become part of the new level.
    const taken =
      existsSync(folder) &&
      readdirSync(folder).find((name) => isLevelFileName(gameSet.rulesets, name));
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
