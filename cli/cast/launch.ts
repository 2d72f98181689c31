import { Unusable } from '@mazecast/runner/basics/unusable';
import { Scratch } from '@mazecast/runner/files/scratch';
import type { Launch } from '@mazecast/runner/languages/language';
import { findProgram, type Search } from '@mazecast/runner/learning/find-program';
import { findOwnLevels } from '@mazecast/runner/learning/own-levels';
import { StudentProgram } from '@mazecast/runner/learning/student-program';
import { findProgramFile } from '@mazecast/runner/running/commands';
import { unpack } from '@mazecast/runner/unpacking/unpack';
import type { Level } from '@mazecast/shared/engine/level';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { Failure } from '../failure.js';
import { readClassic } from '../referee/classic.js';
import { showStatus } from '../terminal/status-line.js';
import { complain } from '../terminal/text.js';

interface Prepared extends Launch {
  /** How many floors the command asks for, if it does. */
  readonly floors: number | undefined;
}

/** Undefined for a typed command, which needs no copy. */
export async function copyFolder(command: readonly string[]): Promise<Scratch | undefined> {
  if (command.length > 0) return undefined;
  const scratch = new Scratch();
  await unpack(scratch, process.cwd(), false).catch(explained);
  return scratch;
}

function explained(error: unknown): never {
  if (!(error instanceof Unusable)) throw error;
  throw new Failure(`${error.message}\n${error.output ?? ''}`.trim());
}

/** A typed command runs in the student's own folder. Without one, the program is found as the referee does, in a copy. */
export async function prepareLaunch(
  gameSet: GameSet,
  { referee, course, command }: Pick<Search, 'referee' | 'course' | 'command'>,
  scratch: Scratch | undefined,
  level: Level,
  /** Whether `--level` has named it. */
  isNamed: boolean,
): Promise<Prepared> {
  const path = process.cwd();
  if (!scratch) {
    const [name = ''] = command;
    if (!findProgramFile(name, path))
      throw new Failure(
        `The command "${name}" could not be run: there is no program of that name.`,
      );
    const count = command.slice(1).findLast((argument) => /^[1-9]\d?$/.test(argument));
    return { command, cwd: path, floors: count === undefined ? undefined : Number(count) };
  }
  const classic = await readClassic(gameSet);
  const search = { referee, course, command, path, hidden: [], classic, onStep: showStatus };
  let own, program, choice;
  try {
    own = findOwnLevels(scratch, referee.ruleset);
    ({ program, choice } = await findProgram(scratch, search, own));
    showStatus('');
    for (const sentence of [...choice.sentences, ...scratch.changes]) complain(sentence);
    if (program instanceof Unusable) throw program;
  } catch (error) {
    explained(error);
  } finally {
    showStatus('');
  }
  if (!(program instanceof StudentProgram))
    throw new Failure(`${program.message} To cast it all the same, give its command after "--".`);
  complain(
    'Your program runs in a temporary copy of this folder, so files that it writes are lost. To run it here, give its command after "--".',
  );
  const provided = program.workplace.provide(level);
  // The search has taken them away, and the student may want to choose among them.
  if (!isNamed)
    for (const file of own.flatMap(({ files }) => files)) scratch.put(file.path, file.bytes);
  return { command: provided.command, cwd: program.approach.launch.cwd, floors: undefined };
}
