import type { Command } from 'commander';
import type { Ruleset } from '@mazecast/shared/engine/ruleset';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { optionsOf } from '@mazecast/shared/games/options';

/** Loads a command's code only when it runs, so that `play` does not wait for the server's. */
export function lazily<Args extends unknown[]>(
  load: () => Promise<{ run: (...args: Args) => Promise<void> | void }>,
) {
  return async (...args: Args): Promise<void> => (await load()).run(...args);
}

/** The same for a command that takes the games first. */
export function lazilyWith<Args extends unknown[]>(
  gameSet: GameSet,
  load: () => Promise<{ run: (gameSet: GameSet, ...args: Args) => Promise<void> | void }>,
) {
  return (...args: Args): Promise<void> => lazily(load)(gameSet, ...args);
}

/** A flag for each option that a game declares. */
export function addGameOptions(
  command: Command,
  rulesets: readonly Ruleset[],
  prefix = '',
): Command {
  for (const { name, help } of optionsOf(rulesets)) {
    const words = name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    command.option(`--${words}`, prefix + help);
  }
  return command;
}
