import { basename, dirname, join, resolve } from 'node:path';
import { causeOf } from '@mazecast/shared/basics/errors';
import { Failure } from '../failure.js';
import { launchesFromSource } from '../referee/building/launches.js';
import { Unusable, Workshop } from '../referee/building/workshop.js';
import type { Launch } from '../referee/building/workshop.js';
import { atLatestOnExit } from '../referee/running/clean-up.js';
import { killStrays } from '../referee/running/processes.js';
import { hasSandbox, throughShell } from '../referee/running/sandbox.js';
import { confinedSetting } from '../referee/running/terminal.js';
import { Scratch } from '../referee/scratch.js';
import { unpack } from '../referee/unpack.js';
import type { Entrant } from './bot.js';
import type { BotCommand } from './bot-process.js';
import type { Entry } from './entrants.js';
import { ProgramBot } from './program.js';

/** An entrant that cannot play. */
export interface Unbuilt {
  readonly name: string;
  readonly problem: string;
}

interface Terms {
  readonly moveMs: number;
  /** Everybody who plays. None may see another's source. */
  readonly entries: readonly Entry[];
  readonly isContest: boolean;
}

export async function build(entry: Entry, terms: Terms): Promise<Entrant | Unbuilt> {
  const { name, program, isSource } = entry;
  try {
    const command = isSource || terms.isContest ? await confine(entry, terms) : program;
    return { name, makeBot: (game) => new ProgramBot(command, terms.moveMs, game) };
  } catch (error) {
    const output = error instanceof Unusable ? error.output : '';
    const cause = error instanceof Failure ? error.message : `It cannot be read: ${causeOf(error)}`;
    return { name, problem: `${cause}\n${output}`.trimEnd() };
  }
}

/** Its scratch folder lasts until the command ends. */
async function confine(entry: Entry, { entries, isContest }: Terms): Promise<BotCommand> {
  const scratch = new Scratch();
  if (!hasSandbox()) atLatestOnExit(() => killStrays(scratch.root));
  const sources = entries.filter(({ isSource }) => isSource);
  const hidden = [...new Set(sources.map(({ program }) => dirname(resolve(program))))];
  const confinement = { scratch: scratch.root, seesAll: !entry.isSource, hidden };
  const { command, cwd } = entry.isSource
    ? await buildSource(new Workshop(scratch, confinement), entry.program)
    : { command: throughShell(entry.program), cwd: process.cwd() };
  return {
    ...confinedSetting(command, cwd, confinement),
    showsNotes: !isContest,
    folder: scratch.folder,
  };
}

async function buildSource(workshop: Workshop, path: string): Promise<Launch> {
  await unpack(workshop.scratch, path, false);
  if (/\.java$/i.test(path)) nameAfterItsClass(workshop, basename(path));
  let failure: Unusable | undefined;
  for (const launch of launchesFromSource(workshop)) {
    try {
      return await launch();
    } catch (error) {
      if (!(error instanceof Unusable)) throw error;
      failure ??= error;
    }
  }
  throw (
    failure ??
    new Unusable(
      'No Java, C++ or Python program with a main function was found. For another language, give its command to --program.',
    )
  );
}

/** An entrant's file has the student's name, but Java wants it to have the class's. */
function nameAfterItsClass(workshop: Workshop, fileName: string): void {
  const { scratch } = workshop;
  const path = join(scratch.folder, fileName);
  const code = workshop.codeOf(path);
  const [publicClass, firstClass] = [
    /^public\s+(?:final\s+)?class\s+(\w+)/m.exec(code)?.[1],
    /\bclass\s+(\w+)/.exec(code)?.[1],
  ];
  const isNamedWell = code.includes(`class ${basename(fileName, '.java')}`);
  const name = publicClass ?? (isNamedWell ? undefined : firstClass);
  if (name === undefined) return;
  const source = scratch.bytesOf(path);
  scratch.put(path);
  scratch.put(join(scratch.folder, `${name}.java`), source);
}
