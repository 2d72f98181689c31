import { dirname, resolve } from 'node:path';
import { causeOf } from '@mazecast/shared/basics/errors';
import { required } from '@mazecast/shared/basics/result';
import { atLatestOnExit } from '../basics/clean-up.js';
import { Unusable } from '../basics/unusable.js';
import { confinedBuilder } from '../building/confined-builder.js';
import { launchesFromSource } from '../building/launches.js';
import { Scratch } from '../files/scratch.js';
import type { Build, Built, Launch } from '../languages/language.js';
import { hasSandbox } from '../running/bubblewrap.js';
import { throughShell } from '../running/commands.js';
import type { BotCommand } from '../running/pipes.js';
import { killStrays } from '../running/processes.js';
import { confined, viewWithout, type Confinement } from '../running/sandbox.js';
import { unpack } from '../unpacking/unpack.js';

/** A program that is still to be built. */
export interface Entry {
  readonly name: string;
  /** A line for the shell, or the path of a folder, an archive or a source file. */
  readonly program: string;
  readonly isSource: boolean;
}

/** An entrant that cannot play. */
export interface Unbuilt {
  readonly name: string;
  readonly problem: string;
}

export interface Terms {
  /** Everybody who plays. None may see another's source. */
  readonly entries: readonly Entry[];
  readonly isContest: boolean;
  /** Where the results go. */
  readonly out?: string | undefined;
  /** Gets what was changed in its copy, and which of several programs was taken. */
  readonly onRemark: (sentence: string) => void;
  /** Gets what the program prints to standard error. Without it, the end of that is kept for a forfeit's message. */
  readonly onNotes?: ((text: string) => void) | undefined;
}

export async function buildBot(
  entry: Entry,
  terms: Terms,
): Promise<{ command: BotCommand } | Unbuilt> {
  const { name, program, isSource } = entry;
  try {
    return { command: isSource || terms.isContest ? await confine(entry, terms) : program };
  } catch (error) {
    if (!(error instanceof Unusable))
      return { name, problem: `It cannot be read: ${causeOf(error)}` };
    return { name, problem: `${error.message}\n${error.output ?? ''}`.trimEnd() };
  }
}

/** Its scratch folder lasts until the command ends. */
async function confine(
  entry: Entry,
  { entries, out, onNotes, onRemark }: Terms,
): Promise<BotCommand> {
  const scratch = new Scratch();
  if (!hasSandbox()) atLatestOnExit(() => killStrays(scratch.root));
  const sources = entries.filter(({ isSource }) => isSource);
  const hidden = [...sources.map(({ program }) => dirname(resolve(program))), resolve(out ?? '.')];
  const confinement = {
    scratch,
    view: entry.isSource ? viewWithout([...new Set(hidden)]) : undefined,
  };
  const { command, cwd } = entry.isSource
    ? await buildSource(confinement, entry.program, onRemark)
    : { command: throughShell(entry.program), cwd: process.cwd() };
  return { ...confined(command, cwd, confinement), onNotes, folder: scratch.folder };
}

async function buildSource(
  confinement: Confinement,
  path: string,
  onRemark: Terms['onRemark'],
): Promise<Launch> {
  const { scratch } = confinement;
  await unpack(scratch, path, false);
  const builder = await confinedBuilder(confinement);
  const choice = await launchesFromSource(builder, 'give its command to --program.');
  const tried: [Build, Built][] = [];
  for (const build of choice.toTry) {
    const built = await build.run();
    tried.push([build, built]);
    if (!(built instanceof Unusable)) break;
    choice.reject(build, built.message);
  }
  const [build, built] =
    tried.find(([, each]) => !(each instanceof Unusable)) ?? required(tried[0], 'a program to try');
  choice.take(build);
  for (const sentence of [...choice.sentences, ...scratch.changes]) onRemark(sentence);
  if (built instanceof Unusable) throw built;
  return built;
}
