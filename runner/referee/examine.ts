import type { GameSet } from '@mazecast/shared/games/game-set';
import type { VerdictsSoFar } from '@mazecast/shared/protocol/hand-ins';
import { runChecklist } from '@mazecast/shared/referee/checklist';
import type { Findings, OwnLevelReport } from '@mazecast/shared/referee/report';
import { verdictsOn } from '@mazecast/shared/referee/structure';
import { Unusable } from '../basics/unusable.js';
import type { Choice } from '../building/choice.js';
import type { Scratch } from '../files/scratch.js';
import { assumptionsAbout } from '../learning/assumptions.js';
import { findProgram, type Found, type Search } from '../learning/find-program.js';
import { distinctLevels, findOwnLevels, type OwnLevel } from '../learning/own-levels.js';
import { StudentProgram } from '../learning/student-program.js';
import { findingsOf } from '../reports/findings.js';
import { unpack } from '../unpacking/unpack.js';
import { checkOwnLevels } from './level-check.js';
import { sourceFilesOf, type SourceFile } from './source-files.js';
import { structureOf } from './structure.js';

export interface Order extends Search {
  readonly gameSet: GameSet;
  /** The rules to give a verdict on. */
  readonly wanted: readonly string[];
  /** The release of Mazecast, for the report. */
  readonly release: string;
  /** For the whole checklist. */
  readonly timeLimitMs?: number;
  readonly onVerdicts?: ((soFar: VerdictsSoFar) => void) | undefined;
  /** Given them as they were handed in. */
  readonly onSources?: ((sources: readonly SourceFile[]) => void) | undefined;
}

export interface Examined {
  readonly findings: Findings;
  readonly levels: readonly OwnLevelReport[];
}

/** Probes are budgeted in turns and processor time. Only a program that sleeps for seconds at each turn meets this. */
const CHECKLIST_MS = 15 * 60_000;
const MOST_CHANGES = 100;

/** Builds and referees one hand-in. Whatever is wrong with it ends up in the findings. */
export async function examine(scratch: Scratch, order: Order): Promise<Examined> {
  const { ruleset } = order.referee;
  let own: OwnLevel[] = [];
  let findings: Findings;
  let choice: Choice | undefined;
  try {
    await unpack(scratch, order.path, order.command.length > 0);
    own = findOwnLevels(scratch, ruleset);
    order.onSources?.(sourceFilesOf(scratch, own));
    const found = await findProgram(scratch, order, own);
    ({ choice } = found);
    own = choice.belongingTo(own);
    findings = await examineProgram(scratch, order, found);
  } catch (error) {
    findings = findingsOf(error, scratch);
  }
  findings = await withChecks(scratch, order, findings, choice);
  const toCheck = distinctLevels(scratch, ruleset, own);
  return {
    findings: { ...findings, changed: scratch.changes.slice(0, MOST_CHANGES) },
    levels: checkOwnLevels(order.gameSet, ruleset.id, toCheck, order.course, (path) =>
      scratch.nameOf(path),
    ),
  };
}

/** They are made whether or not a rubric wants them, so that a saved verdict serves one that is written later. */
async function withChecks(
  scratch: Scratch,
  { referee: { checks } }: Order,
  findings: Findings,
  choice: Choice | undefined,
): Promise<Findings> {
  const structure = checks && (await structureOf(scratch, choice).catch(() => undefined));
  if (!checks || !structure) return findings;
  const { rules } = findings;
  return {
    ...findings,
    rules: [...rules, ...verdictsOn(checks, { ...structure, rules })],
    style: structure.style,
  };
}

async function examineProgram(
  scratch: Scratch,
  order: Order,
  { program, choice }: Found,
): Promise<Findings> {
  scratch.disk.check();
  const chosen = {
    assumed: choice.sentences,
    otherPrograms: [...choice.others, ...scratch.passedOver],
  };
  if (program instanceof Unusable) return { ...findingsOf(program), ...chosen };
  if (!(program instanceof StudentProgram))
    return {
      ...chosen,
      rules: [program],
      problem:
        'The program never drew the level that it was given, so no other rule could be put to the test.',
    };
  const { referee, course, wanted, onStep, onVerdicts, timeLimitMs = CHECKLIST_MS } = order;
  const needed =
    referee.checks?.flatMap(({ id, needs = [] }) => (wanted.includes(id) ? needs : [])) ?? [];
  const terms = {
    wanted: [...wanted, ...needed],
    skipped: course.skip,
    faults: course.faults,
    timeLimitMs,
  };
  const checklist = await runChecklist(referee, program, { ...terms, onStep, onVerdicts });
  scratch.disk.check();
  const { keys, ms } = program.manners.waited;
  return {
    ...checklist,
    ...chosen,
    assumed: [
      ...(referee.caveat ? [referee.caveat] : []),
      ...chosen.assumed,
      ...assumptionsAbout(program, referee.ruleset),
    ],
    waited: { keys, ms },
  };
}
