import { basename, dirname, join, resolve } from 'node:path';
import { causeOf } from '@mazecast/shared/basics/errors';
import { atLatestOnExit } from '../basics/clean-up.js';
import { Unusable } from '../basics/unusable.js';
import { confinedBuilder } from '../building/confined-builder.js';
import { launchesFromSource } from '../building/launches.js';
import { Scratch } from '../files/scratch.js';
import type { Builder } from '../languages/builder.js';
import type { Launch } from '../languages/language.js';
import { LANGUAGES, NO_PROGRAM } from '../languages/list.js';
import type { BotCommand } from '../running/pipes.js';
import { killStrays } from '../running/processes.js';
import { confined, hasSandbox, throughShell } from '../running/sandbox.js';
import { unpack } from '../unpacking/unpack.js';

/** A program that is still to be built. */
export interface Entry {
  readonly name: string;
  /** A line for the shell, or the path of a folder, a zip file or a source file. */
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
async function confine(entry: Entry, { entries, onNotes }: Terms): Promise<BotCommand> {
  const scratch = new Scratch();
  if (!hasSandbox()) atLatestOnExit(() => killStrays(scratch.root));
  const sources = entries.filter(({ isSource }) => isSource);
  const hidden = [...new Set(sources.map(({ program }) => dirname(resolve(program))))];
  const confinement = { scratch: scratch.root, seesAll: !entry.isSource, hidden };
  const { command, cwd } = entry.isSource
    ? await buildSource(confinedBuilder(scratch, confinement), entry.program)
    : { command: throughShell(entry.program), cwd: process.cwd() };
  return { ...confined(command, cwd, confinement), onNotes, folder: scratch.folder };
}

async function buildSource(builder: Builder, path: string): Promise<Launch> {
  await unpack(builder.scratch, path, false);
  const copy = join(builder.scratch.folder, basename(path));
  for (const language of LANGUAGES) language.renameLoneFile?.(builder, copy);
  let failure: Unusable | undefined;
  for (const build of launchesFromSource(builder)) {
    const built = await build();
    if (!(built instanceof Unusable)) return built;
    failure ??= built;
  }
  throw (
    failure ?? new Unusable(`${NO_PROGRAM} For another language, give its command to --program.`)
  );
}
