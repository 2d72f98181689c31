// The probe for `positions-shown`.
import { formatSquare, type Square } from '../../../engine/grid.js';
import { isFault } from '../../../referee/judge.js';
import { SAMPLE, type MazeTester } from './mazes.js';
import { variant } from './variants.js';

const READINGS = [0, 1].flatMap((base) => [false, true].map((isSwapped) => ({ base, isSwapped })));
type Reading = (typeof READINGS)[number];

const PRINCESS_AT = { row: 1, col: 18 };
/** Two numbers that follow her name, with no other piece's name between. */
const ABOUT_PRINCESS = /princess(?:(?!hero|dragon|exit)[^\d\n]){1,20}\d+[^\d\n]{1,12}\d+/i;

function tells(text: string, { row, col }: Square, { base, isSwapped }: Reading): boolean {
  const numbers = ` ${(text.match(/\d+/g) ?? []).map(Number).join(' ')} `;
  const pair = [row + base, col + base];
  return numbers.includes(` ${(isSwapped ? pair.reverse() : pair).join(' ')} `);
}

export async function probePositions(tester: MazeTester): Promise<boolean> {
  const trial = await tester.start(SAMPLE);
  let readings = READINGS;
  let [boards, hasPrincess, isUsual] = [0, true, true];
  for (const key of 'dsdsdwaawa') {
    const known = trial.findings.length;
    if (!(await trial.press(key)) || !trial.isOn) break;
    const { rows, text } = trial.shown;
    if (!rows) continue;
    const { player, monsters, unseenTurns } = trial.state;
    // A board that is wrong does not show where the program has its pieces, but numbers must be there all the same.
    const isMisdrawn = trial.findings
      .slice(known)
      .some((finding) => isFault(finding) && finding.rule === 'maze-shown');
    if (isMisdrawn && /\d\D+\d/.test(text)) continue;
    const pieces = Object.entries({
      hero: player,
      ...(unseenTurns === 0 && { dragon: monsters[0] }),
      ...(ABOUT_PRINCESS.test(text) && { princess: PRINCESS_AT }),
    });
    for (const [who, square] of pieces) {
      const isTold = READINGS.some((reading) => tells(text, square, reading));
      readings = readings.filter((reading) => tells(text, square, reading));
      if (readings.length > 0) continue;
      const message = isTold
        ? `The ${who} is at ${formatSquare(square)}. That is printed in another order, or counted from another number, than the other coordinates.`
        : `The ${who} is at ${formatSquare(square)}, and nothing that is printed with the board says so.`;
      trial.accuse('positions-shown', message);
      return true;
    }
    hasPrincess &&= readings.some((reading) => tells(text, PRINCESS_AT, reading));
    isUsual &&= /Hero: \d+, \d+\s+Dragon: \d+, \d+/.test(text);
    boards++;
  }
  if (readings[0]?.base === 1) trial.note(variant('counted-from-1'));
  if (readings[0]?.isSwapped || !isUsual) trial.note(variant('other-wording'));
  if (!hasPrincess) trial.note(variant('no-princess-position'));
  return boards >= 2 && trial.hasMoved;
}
