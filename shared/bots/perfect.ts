import { accept, type Result } from '../basics/result.js';
import type { Game } from '../engine/game.js';
import { QUIT_COMMAND } from '../engine/guide.js';
import type { Chooser } from '../engine/ruleset.js';
import { oddsModelFor } from '../odds/chance.js';

/** Solves the level of `first` once. The chooser then serves any number of games on it. */
export function perfectChooser(first: Game): Result<Chooser> {
  const model = oddsModelFor(first);
  if (!model.ok) return model;
  const table = model.value.solve(first.state);
  return accept((view) => {
    const state = first.ruleset.arrange?.(first.state, view);
    const best = state === undefined ? undefined : model.value.choices(table, state)[0];
    return best && best.chance > 0 ? best.key : QUIT_COMMAND.key;
  });
}
