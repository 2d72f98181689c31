import { Option, type Command } from 'commander';
import { gamesWith } from '@mazecast/shared/engine/guide';
import type { Ruleset } from '@mazecast/shared/engine/ruleset';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { numbersOf, optionsOf } from '@mazecast/shared/games/options';
import { wholeNumber } from './arguments.js';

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

/** The same for a command that follows a course file, whichever game it is for. */
export function lazilyInCourse<Args extends unknown[]>(
  gameSet: GameSet,
  load: () => Promise<{ run: (gameSet: GameSet, ...args: Args) => Promise<void> | void }>,
) {
  return async function (this: Command, ...args: Args): Promise<void> {
    const { findCourses } = await import('../referee/course.js');
    const { editions } = await findCourses(gameSet, this.opts<{ course?: string }>().course);
    return lazily(load)(gameSet.withEditions(editions), ...args);
  };
}

export function courseOption(): Option {
  return new Option(
    '--course <file>',
    'the course file (default: mazecast-course.yaml, if it is here)',
  );
}

/** A flag for each option that a game declares. Its help names the game, unless all have it. */
export function addGameOptions(command: Command, rulesets: readonly Ruleset[]): Command {
  const flagFor = (name: string): string =>
    `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  const gamesOf = (name: string): string => {
    const titles = gamesWith(
      rulesets.map(({ guide }) => guide),
      name,
    );
    return titles && `${titles}: `;
  };
  for (const { name, help } of optionsOf(rulesets))
    command.option(flagFor(name), gamesOf(name) + help);
  for (const { name, help, usual } of numbersOf(rulesets))
    command.option(
      `${flagFor(name)} <number>`,
      `${gamesOf(name)}${help} (default: ${usual})`,
      wholeNumber(0),
    );
  return command;
}
