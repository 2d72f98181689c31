import { sameSquare, type Square } from '../../../engine/grid.js';
import { room, type Patch } from '../../../referee/carve.js';
import { fault } from '../../../referee/judge.js';
import { DEN, maze, SAMPLE, type MazeTester } from './mazes.js';
import { variant } from './variants.js';

export async function probeShown(tester: MazeTester): Promise<boolean> {
  const trial = await tester.start(SAMPLE);
  return (await trial.press('dsawfddsaaw')) && trial.hasSeenBoard;
}

const READINGS = [0, 1].flatMap((base) => [false, true].map((isSwapped) => ({ base, isSwapped })));

export async function probePositions(tester: MazeTester): Promise<boolean> {
  const trial = await tester.start(SAMPLE);
  let readings = READINGS;
  let [boards, hasPrincess, isUsual] = [0, true, true];
  for (const key of 'dsdsdw') {
    if (!(await trial.press(key)) || !trial.isOn) return false;
    const { rows, text } = trial.shown;
    const { player, monsters, unseenTurns } = trial.state;
    if (!rows || unseenTurns > 0) continue;
    const numbers = ` ${(text.match(/\d+/g) ?? []).map(Number).join(' ')} `;
    const tells =
      ({ row, col }: Square) =>
      ({ base, isSwapped }: (typeof READINGS)[number]) =>
        numbers.includes(
          isSwapped ? ` ${col + base} ${row + base} ` : ` ${row + base} ${col + base} `,
        );
    for (const [who, square] of [
      ['hero', player],
      ['dragon', monsters[0]],
    ] as const) {
      readings = readings.filter(tells(square));
      if (readings.length > 0) continue;
      const message = `The ${who} is at ${square.row}, ${square.col}, and nothing that is printed with the board says so.`;
      trial.accuse('positions-shown', message, square, ['maze-shown', 'dragon-walls']);
      return true;
    }
    hasPrincess &&= readings.some(tells({ row: 1, col: 18 }));
    isUsual &&= /Hero: \d+, \d+\s+Dragon: \d+, \d+/.test(text);
    boards++;
  }
  if (readings[0]?.base === 1) trial.note(variant('counted-from-1'));
  if (readings[0]?.isSwapped || !isUsual) trial.note(variant('other-wording'));
  if (!hasPrincess) trial.note(variant('no-princess-position'));
  return boards >= 2;
}

export async function probeMoves(tester: MazeTester): Promise<boolean> {
  const level = maze(room(1, 1, 7, 9), [4, 5, 'h'], ...DEN);
  const trial = await tester.start(level);
  const [lair] = trial.state.monsters;
  const hasStirred = (): boolean => !sameSquare(trial.state.monsters[0], lair);
  // A wait that is refused shows only in that the dragon gets no turn.
  while (trial.keys.length < 12 && !hasStirred() && (await trial.press('f')));
  const isStill = !hasStirred();
  const waited = trial.evidence;
  let isAsleep = isStill;
  for (const key of 'dwaassdwd') {
    if (!(await trial.press(key))) return false;
    isAsleep &&= !hasStirred();
  }
  if (isStill && !isAsleep && waited.after.length > 0)
    trial.findings.push({
      ...fault(
        'hero-moves',
        'The key "f" does not wait: the dragon gets no turn, as it does after a move.',
        lair,
      ),
      evidence: waited,
    });
  await trial.press('A');
  return trial.hasSeenBoard;
}

/** Each way into each kind of wall, and into the outer wall. */
export async function probeWalls(tester: MazeTester): Promise<boolean> {
  const trial = await tester.start(maze([1, 1, 'h ', '  ']));
  const walls: Patch = [2, 2, '#+-|#', '+   +', '- h -', '|   |', '#+-|#'];
  if (!(await trial.press('wadwdsdsasa')) || trial.hasFailed('hero-walls'))
    return trial.hasFailed('hero-walls');
  const inner = await tester.start(maze(walls));
  for (const key of 'wwawasasasdsdsdwdwdw')
    if (!inner.hasFailed('hero-walls')) await inner.press(key);
  return inner.isOn && inner.hasSeenBoard && !inner.hasFailed('hero-moves');
}

export async function probeRefusals(tester: MazeTester): Promise<boolean> {
  const trial = await tester.start(maze(...DEN));
  // Where no board follows a refusal, only the next move can show that the dragon has had two turns.
  for (let round = 0; round < 8 && !trial.hasFailed('refused-key'); round++)
    if (!(await trial.press(round % 2 === 0 ? 'xdwa' : 'wd7a'))) return false;
  return trial.hasSeenBoard;
}

export async function probeRescue(tester: MazeTester): Promise<boolean> {
  const trial = await tester.start(maze([1, 1, 'h P  ', '     ']));
  return (await trial.press('ddddsafaw')) && trial.state.rescued && trial.isOn;
}

export async function probeWin(tester: MazeTester): Promise<boolean> {
  const far: Patch = [1, 1, '   ', ' D '];
  const ways: [Patch, string][] = [
    [[9, 17, 'hP F'], 'ddd'],
    [[7, 14, 'hP F '], 'ddd'],
    [[7, 11, 'h', 'P', ' ', 'F'], 'sss'],
  ];
  for (const [patch, keys] of ways) {
    const trial = await tester.start(maze(far, patch));
    if (!(await trial.press(keys)) || !trial.state.rescued) return false;
    if (!trial.isOver && !trial.state.owed) return false;
    await trial.press(keys === 'ddd' ? 'a' : 'w');
    if (trial.hasFailed('win')) return true;
  }
  await (await tester.start(maze(far, [9, 18, 'h F']))).press('dda');
  return true;
}
