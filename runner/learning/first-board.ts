// Finds out, by trying, how to get a program to draw the level that it is given.
import { findKind } from '@mazecast/shared/engine/cast';
import { sameSquare, type Rows } from '@mazecast/shared/engine/grid';
import type { Level } from '@mazecast/shared/engine/level';
import type { Ruleset } from '@mazecast/shared/engine/ruleset';
import type { Shown } from '@mazecast/shared/referee/program';
import { pauseIn } from '@mazecast/shared/referee/words';
import type { Launch } from '../languages/language.js';
import { joined, type Conversation, type Manners } from './conversation.js';
import type { LevelStyle } from './level-styles.js';
import { guessesFor, replyTo, type Reply } from './questions.js';
import { StudentProgram } from './student-program.js';
import type { Site } from './workplace.js';

/** A try that showed no board. */
export interface Miss {
  readonly program: StudentProgram;
  /** All that it printed. */
  readonly text: string;
  readonly last: Shown;
  readonly cpuMs: number;
  /** Which of the guesses it was given. */
  readonly rank: number;
  readonly files: Readonly<Record<string, string>>;
}

const MOST_QUESTIONS = 6;
const GUESSES = 4;
const SEARCH_CPU_MS = 30_000;
/** The last resort against a program that sleeps for seconds before each question. */
const SEARCH_MS = 180_000;
const MOST_HANGS = 3;
/** How long a key without Enter is given, in case the program takes it. */
const KEY_ALONE_MS = 150;

export async function findFirstBoard(
  site: Site,
  level: Level,
  launch: Launch,
  styles: readonly LevelStyle[],
): Promise<StudentProgram | Miss[]> {
  const deadline = performance.now() + SEARCH_MS;
  const { hasFloors } = site.ruleset.format;
  const misses: Miss[] = [];
  const isHopeless = (): boolean =>
    performance.now() > deadline ||
    misses.reduce((sum, { cpuMs }) => sum + cpuMs, 0) > SEARCH_CPU_MS ||
    misses.filter(({ last }) => last.breakdown?.isHang).length >= MOST_HANGS;
  for (const style of styles) {
    for (const command of commandsFor(launch.command, hasFloors)) {
      for (let rank = 0; rank < GUESSES; rank++) {
        const program = new StudentProgram(site, {
          launch: { ...launch, command },
          style,
          replies: [],
        });
        const { miss, hasGuessed } = await tryOnce(program, level, rank);
        if (!miss) return program;
        program.workplace.clear();
        misses.push(miss);
        if (isHopeless()) return misses;
        if (!hasGuessed) break;
      }
    }
  }
  return (await findCroppedBoard(level, misses)) ?? misses;
}

/** A program that leaves out its last row or column can still be refereed, and be told so. */
async function findCroppedBoard(
  level: Level,
  misses: readonly Miss[],
): Promise<StudentProgram | undefined> {
  for (const { program, text, rank } of misses) {
    const { reader } = program.manners;
    reader.mayBeCropped = true;
    if (reader.read(text.split('\n'), level.floors) && !(await tryOnce(program, level, rank)).miss)
      return program;
  }
  return undefined;
}

function commandsFor(command: readonly string[], hasFloors: boolean): (readonly string[])[] {
  if (!hasFloors) return [command, [...command, '{level}']];
  // A number in a typed command is the number of floors, unless it belongs to some other flag.
  const isCount = (argument: string, index: number): boolean =>
    index > 0 &&
    /^\d\d?$/.test(argument) &&
    /^[^-]|floor|level|^-n$/.test(command[index - 1] ?? '');
  const counted = command.map((argument, index) =>
    isCount(argument, index) ? '{floors}' : argument,
  );
  return [counted, ...['{floors}', '.', '{level}'].map((argument) => [...counted, argument])];
}

async function tryOnce(
  program: StudentProgram,
  level: Level,
  rank: number,
): Promise<{ miss?: Miss; hasGuessed: boolean }> {
  const run = await program.open(level);
  try {
    const replies: Reply[] = [];
    const guess = guessesFor(run.first.text, program.ruleset.format.hasFloors)[rank] ?? 'move';
    let [shown, all, hasGuessed] = [run.first, run.first, false];
    while (
      !shown.rows &&
      !shown.hasExited &&
      !shown.breakdown &&
      replies.length < MOST_QUESTIONS &&
      replies.at(-1) !== 'move'
    ) {
      // `cin >>` skips an empty line, and waits on in silence.
      const known =
        replies.at(-1) === 'enter' && shown.text === ''
          ? 'any-key'
          : replyTo(shown.text.split('\n'));
      const isRepeat = known !== undefined && known !== 'enter' && replies.includes(known);
      const reply = known && !isRepeat ? known : hasGuessed ? 'move' : guess;
      hasGuessed ||= reply !== known || (known === 'move' && replies.length === 0);
      replies.push(known === 'move' && replies.length === 0 ? guess : reply);
      shown = await run.reply(replies.at(-1) ?? reply, shown);
      all = joined(all, shown);
    }
    const { text, cpuMs = 0 } = all;
    if (!shown.rows)
      return { miss: { program, text, cpuMs, rank, last: shown, files: run.files }, hasGuessed };
    // What was meant as a first move may have been taken as the answer to some question.
    const wasAnswer = isAtStart(program.ruleset, run.level, shown.rows);
    program.approach = {
      ...program.approach,
      replies: replies.flatMap((reply) => (reply !== 'move' ? reply : wasAnswer ? 'any-key' : [])),
    };
    if (!shown.hasExited && !shown.breakdown)
      await learnKeys(program.manners, run.conversation, shown);
    return { hasGuessed };
  } finally {
    await run.stop();
  }
}

function isAtStart({ guide }: Ruleset, { floors: [floor = []] }: Level, rows: Rows): boolean {
  const [start] = [...findKind(floor, guide, 'player'), ...findKind(floor, guide, 'start')];
  return findKind(rows, guide, 'player').some((square) => start && sameSquare(square, start));
}

/** What becomes of a first move shows whether it needs Enter, and whether the line before it was a pause. */
async function learnKeys(
  manners: Manners,
  conversation: Conversation,
  first: Shown,
): Promise<void> {
  const hasMoved = ({ rows }: Shown): boolean => !!rows && rows.join() !== first.rows?.join();
  const isOn = ({ hasExited, breakdown }: Shown): boolean => !hasExited && !breakdown;
  const alone = await conversation.type('d', { giveUpMs: KEY_ALONE_MS });
  const pause = pauseIn(first.text);
  const isTakenAlone = hasMoved(alone) || (pause !== undefined && alone.text.length > 1);
  manners.needsEnter = !isTakenAlone;
  const turn = manners.needsEnter && isOn(alone) ? await conversation.type('\r') : alone;
  if (pause !== undefined && hasMoved(turn)) manners.falsePauses.add(pause);
  else if (pause !== undefined && pauseIn(turn.text) === undefined && isOn(turn))
    return learnKeys(manners, conversation, { ...turn, rows: first.rows });
  const [before, after] = [first, turn].map(({ text }) => text.split('\n').at(-1)?.trim());
  manners.prompt = before === after ? after : undefined;
}
