import { Folder } from '@mazecast/runner/files/folder';
import { findOwnLevels } from '@mazecast/runner/learning/own-levels';
import type { GameSet } from '@mazecast/shared/games/game-set';
import type { Referee } from '@mazecast/shared/referee/referee';
import { complain } from '../terminal/text.js';

/** Speaks up if this folder has no level of the game that was named, and has one of another. */
export function warnOfOtherGame(gameSet: GameSet, named: Referee): void {
  const folder = new Folder(process.cwd());
  const levelsOf = ({ ruleset }: Referee) => findOwnLevels(folder, ruleset);
  if (levelsOf(named).length > 0) return;
  const other = gameSet.referees.find((each) =>
    levelsOf(each).some(({ reading }) => reading.level),
  );
  if (!other) return;
  const { id, guide } = other.ruleset;
  complain(`This folder has a level of ${guide.title}. Did you mean "${id}"?`);
}
