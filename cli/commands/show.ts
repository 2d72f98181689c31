import { spelledRows } from '@mazecast/shared/engine/edition';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { loadLevel } from '../levels.js';
import { isInteractive, readKeys } from '../terminal/keyboard.js';
import { paintRow } from '../terminal/paint.js';
import { say } from '../terminal/text.js';

export async function run(gameSet: GameSet, path: string): Promise<void> {
  const level = await loadLevel(gameSet, path);
  const { guide, format } = gameSet.findForLevels(level.ruleset) ?? gameSet.rulesetOf(level);
  for (const [index, rows] of level.floors.entries()) {
    if (index > 0 && isInteractive() && !(await wantsMore())) return;
    if (format.hasFloors)
      say(`${index > 0 ? '\n' : ''}Floor ${index + 1} of ${level.floors.length}`);
    process.stdout.write(
      `${spelledRows(rows, format.spelling)
        .map((row) => paintRow(row, guide))
        .join('\n')}\n`,
    );
  }
}

async function wantsMore(): Promise<boolean> {
  let restore = (): void => undefined;
  const answer = await new Promise<boolean>((resolve) => {
    restore = readKeys(
      (key) => resolve(key !== 'q'),
      () => resolve(false),
    );
    say('Press a key for the next floor, or q to stop.');
  });
  restore();
  return answer;
}
