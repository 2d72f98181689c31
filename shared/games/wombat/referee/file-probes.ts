// How the program takes its level, and how it ends.
import { sameSquare } from '../../../engine/grid.js';
import { fault } from '../../../referee/judge.js';
import { climb, learnClimbKey } from './climbing.js';
import {
  dungeon,
  floor,
  plays,
  SAMPLE,
  type DungeonTester,
  type DungeonTrial,
} from './dungeons.js';
import { variant } from './variants.js';

export async function probeCount(tester: DungeonTester): Promise<boolean> {
  const { floorCount } = tester.program.habits;
  const level = dungeon([1, 1, 'E  L']);
  if (floorCount !== 'neither') {
    const trial = await tester.start(level);
    if (floorCount === 'argument') trial.note(variant('count-as-argument'));
    return true;
  }
  // It may take the number as an argument that can be left out.
  const trial = await tester.start(level, { argument: '1' });
  const hasClimbed = await climb(tester, trial, 'u');
  if (!hasClimbed && trial.hasSeenBoard) trial.note(variant('count-as-argument'));
  else
    (await tester.start(level)).accuse(
      'floor-count',
      'It begins the game without asking how many floors there are, and takes no argument for that either.',
    );
  return true;
}

export async function probeShown(tester: DungeonTester): Promise<boolean> {
  const { hasTxtEnding, countsNewline } = tester.program.habits;
  const trial = await tester.start(SAMPLE);
  if (hasTxtEnding) trial.note(variant('txt-ending'));
  if (countsNewline) trial.note(variant('header-counts-newline'));
  if (!(await plays(trial, 'ddsaaawwd'))) return false;
  for (const size of [
    { rows: 7, cols: 10 },
    { rows: 7, cols: 26 },
    { rows: 20, cols: 10 },
  ]) {
    const first = floor(
      [
        // In the far corner, where a row that is taken for a column does harm.
        [size.rows - 3, size.cols - 6, 'E    ', 'L    '],
        [1, 1, '  W  '],
      ],
      'L',
      size,
    );
    const other = await tester.start([first, ...SAMPLE.slice(1)]);
    await other.press('ddddsaaw');
    if (!other.hasSeenBoard)
      other.accuse(
        'floor-shown',
        `It does not draw a floor of ${size.rows} rows and ${size.cols} columns, though it draws one of another size.`,
      );
  }
  return true;
}

export async function probeBadFile(tester: DungeonTester): Promise<boolean> {
  const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim());
  const good = await tester.start(dungeon([1, 1, 'E    ', '     ']));
  const usual = linesOf(good.shown.text);
  if (!(await plays(good, 'd'))) return false;

  const trial = await tester.start(dungeon([1, 1, 'E    ', '   ? ']));
  const { text, breakdown } = trial.shown;
  const isTold = breakdown
    ? /invalid|unknown|unexpected|unrecogni|illegal|bad |character|symbol/i.test(text)
    : linesOf(text).some((line) => /\p{L}{2}/u.test(line) && !usual.includes(line));
  const { evidence } = trial;
  await trial.press('d');
  const isPlayed =
    trial.shown.rows !== undefined && !sameSquare(trial.state.player, trial.state.start);
  trial.findings = [];
  if (!isPlayed && isTold) return true;
  const message = isPlayed
    ? 'The file has a "?" at 2, 4, and the game was played on it all the same.'
    : `The file has a "?" at 2, 4. The program ${breakdown?.what ?? 'stopped'}, and did not tell the user why.`;
  trial.findings.push({
    ...fault('bad-file', message),
    evidence: isPlayed ? { ...trial.evidence, square: { row: 2, col: 4 } } : evidence,
  });
  return true;
}

/** Each is tried in a run of its own, since a wrong word takes the program back to its game. */
const WAYS_TO_AGREE = [['y', ''], ['yes'], ['Y'], ['1']];
const WAYS_TO_DECLINE = ['n', 'no', 'N', ''];
const OFFERS_GAME = /(play|try|go) again|(another|new) (game|round)|restart/i;
/** The line of a menu, to which the end of a game may lead back. */
const WAY_OUT = /(?:^|\s)\W?(\d)\W{1,4}(?:quit|exit|leave)\b/im;

export async function probeQuit(tester: DungeonTester): Promise<boolean> {
  for (const words of WAYS_TO_AGREE) {
    for (const key of 'qQ') {
      const trial = await tester.start(dungeon());
      if (!(await plays(trial, 'd'))) return false;
      await trial.press(key);
      const isAtOnce = trial.shown.hasExited;
      await leave(trial, words);
      if (!trial.shown.hasExited) continue;
      if (key === 'Q') trial.note(variant('capital-q'));
      if (!isAtOnce) trial.note(variant('quit-asks'));
      return true;
    }
  }
  tester.trials[0]?.accuse(
    'quit',
    'The program did not end on "q", nor on "Q", nor when "y" or "yes" followed.',
  );
  return true;
}

/** Agrees to quit, declines another game, and takes a menu's way out, as each comes up. */
async function leave(trial: DungeonTrial, waysToAgree: readonly string[]): Promise<void> {
  const [agreeing, declining] = [[...waysToAgree], [...WAYS_TO_DECLINE]];
  let isDeclining = false;
  for (let answers = 0; answers < 8; answers++) {
    const { text, rows } = trial.shown;
    isDeclining ||= OFFERS_GAME.test(text.split('\n').at(-1) ?? '');
    const choice = rows ? undefined : WAY_OUT.exec(text)?.[1];
    const word = choice ?? (isDeclining ? declining : agreeing).shift();
    if (word === undefined) return;
    await trial.answer(word, 'quit');
  }
}

export async function probeExit(tester: DungeonTester): Promise<boolean> {
  let trial = await tester.start([floor([[1, 1, 'E  X']], 'X')]);
  await trial.press('d');
  if (!trial.hasSeenBoard || !trial.isOn) {
    // It insists on its three floors. If it asked again, the key was no move but a wrong answer.
    if (!trial.hasSeenBoard) trial.findings = [];
    await learnClimbKey(tester);
    trial = await tester.start(dungeon([1, 1, 'E  L']));
    if (!(await climb(tester, trial)) || !(await climb(tester, trial))) return false;
  }
  const { floors, floor: number } = trial.state;
  const exit = number === 0 && floors.length === 1 ? { row: 1, col: 4 } : { row: 6, col: 5 };
  const isThere = await trial.walkTo(exit, 8);
  await trial.press('a');
  return isThere;
}
