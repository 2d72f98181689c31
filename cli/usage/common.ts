import type { Command } from 'commander';
import { optionsOf } from '@mazecast/shared/games/options';
import { RULESETS } from '@mazecast/shared/games/rulesets';

/** Loads a command's code only when it runs, so that `play` does not wait for the server's. */
export function lazily<Args extends unknown[]>(
  load: () => Promise<{ run: (...args: Args) => Promise<void> | void }>,
) {
  return async (...args: Args): Promise<void> => (await load()).run(...args);
}

/** A flag for each option that a game declares. */
export function addGameOptions(command: Command, rulesets = RULESETS, prefix = ''): Command {
  for (const { name, help } of optionsOf(rulesets)) {
    const words = name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    command.option(`--${words}`, prefix + help);
  }
  return command;
}
