// Builds a hand-in, and plays it for somebody who sits at a browser.
import { StringDecoder } from 'node:string_decoder';
import type { Rows } from '@mazecast/shared/engine/grid';
import type { TerminalNews } from '@mazecast/shared/protocol/jobs';
import type { Referee } from '@mazecast/shared/referee/referee';
import { Unusable } from '../basics/unusable.js';
import type { Candidate } from '../cast/board-finder.js';
import { candidatesAmong } from '../cast/candidates.js';
import { describeEnding, OPENING_LIMITS, relay } from '../cast/relay.js';
import { Summary } from '../cast/summary.js';
import { TurnReader, type TurnListener } from '../cast/turn-reader.js';
import type { Typing } from '../cast/typing.js';
import type { Scratch } from '../files/scratch.js';
import { findProgram, type Search } from '../learning/find-program.js';
import { findOwnLevels, type OwnLevel } from '../learning/own-levels.js';
import { wordsOf } from '../learning/questions.js';
import { StudentProgram } from '../learning/student-program.js';
import { checkMachine } from '../running/breakdowns.js';
import { confined } from '../running/sandbox.js';
import { Terminal } from '../running/terminal.js';
import { unpack } from '../unpacking/unpack.js';

/** What the terminal's process is sent. */
export interface TerminalJob extends Omit<Search, 'referee' | 'onStep'> {
  readonly gameModules: readonly string[];
  readonly game: string;
  readonly floors: readonly Rows[] | undefined;
}

type Order = TerminalJob & { readonly referee: Referee };
type Tell = (news: TerminalNews) => void;

const SIZE = { cols: 80, rows: 40 };
const MOST_OUTPUT = 4_000_000;

/** Gives the sentence that says how it ended. */
export async function playHandIn(
  scratch: Scratch,
  order: Order,
  typing: Typing,
  tell: Tell,
): Promise<string> {
  const { setting, candidates, answers = [], ...habits } = await prepare(scratch, order);
  const decoder = new StringDecoder();
  let printed = 0;
  const echo = (data: string | Buffer): void => {
    if (printed > MOST_OUTPUT) return;
    const text = scratch.withoutFolder(typeof data === 'string' ? data : decoder.write(data));
    tell({ type: 'output', text });
    if ((printed += text.length) > MOST_OUTPUT) void terminal.stop();
  };
  for (const answer of answers) typing.addLine(answer);
  tell({ type: 'running', ...habits });
  const terminal = new Terminal({ ...setting, size: SIZE, echo }, OPENING_LIMITS);
  const reader = new TurnReader(order.referee, candidates, listenerFor(order, tell), undefined);
  const finish = await relay(terminal, typing, reader);
  if (printed > MOST_OUTPUT) return 'The program has printed 4 MB, and was stopped.';
  if (!finish.breakdown?.isHang) checkMachine(finish);
  const [ending = 'The program has ended.'] = describeEnding(finish);
  const unseen = reader.hasSeenBoard ? '' : ' No board was seen, so nothing was judged.';
  return ending.replace(/^Your/, 'The') + unseen;
}

async function prepare(scratch: Scratch, order: Order) {
  const { referee, course, classic, floors } = order;
  const { ruleset } = referee;
  await unpack(scratch, order.path, false);
  const all = findOwnLevels(scratch, ruleset);
  const { choice, build, view, ...found } = await findProgram(scratch, order, all);
  const program = found.unread ?? found.program;
  const own = candidatesAmong(choice.belongingTo(all), ruleset, course.letters, classic);
  const level = {
    name: "the referee's level",
    ruleset: ruleset.id,
    floors: floors ?? referee.sample,
  };

  if (program instanceof StudentProgram) {
    const chosen = (floors ? undefined : own[0]?.level) ?? level;
    const provided = program.workplace.provide(chosen);
    const given: Candidate = { level: provided.level, letters: program.approach.style.letters };
    if (!floors) putBack(scratch, all);
    return {
      setting: program.workplace.settingFor(provided.command),
      candidates: chosen === level ? [given] : own,
      needsEnter: program.manners.needsEnter,
      levelFile: provided.path,
      // The student has not chosen this level, so its opening questions are answered for them.
      answers: floors && program.approach.replies.map((reply) => wordsOf(reply, '', provided)),
    };
  }
  // The referee could not give it a level, but its author may want to see why.
  const launch = build ? await build.run() : program;
  if (launch instanceof Unusable) throw launch;
  if (!('command' in launch)) throw new Unusable(launch.message);
  putBack(scratch, all);
  const command = launch.command.map((each) =>
    each.replaceAll('{level}', all[0]?.files[0]?.path ?? '').replaceAll('{floors}', '1'),
  );
  return {
    setting: confined(command, launch.cwd, { scratch, view }),
    candidates: own,
    needsEnter: true,
  };
}

/** The search for the program has taken its own levels away. */
function putBack(scratch: Scratch, own: readonly OwnLevel[]): void {
  for (const file of own.flatMap(({ files }) => files)) scratch.put(file.path, file.bytes);
}

function listenerFor({ referee, course }: Order, tell: Tell): TurnListener {
  const summary = new Summary(referee, course);
  return {
    begin(level) {
      summary.begin(level);
      tell({ type: 'level', name: level.name, floors: [...level.floors] });
    },
    send(turn) {
      tell({ type: 'turn', ...turn });
      if (summary.send(turn)) tell({ type: 'broken', broken: summary.brokenRules });
    },
    wouldAccuse: (turns) => summary.wouldAccuse(turns),
  };
}
