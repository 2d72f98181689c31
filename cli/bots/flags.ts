import type { OptionChoices } from '@mazecast/shared/games/options';
import * as field from '@mazecast/shared/protocol/fields';
import { Failure, WRONG_USAGE } from '../failure.js';

export interface BotFlags extends OptionChoices {
  readonly server?: string;
  readonly strategy?: string;
  readonly program?: readonly string[];
  readonly entrants?: string;
  readonly name?: readonly string[];
  readonly moveTime: number;
  readonly games?: number;
  readonly pace?: number;
  readonly maxTurns: number;
  readonly seed?: string;
  readonly class?: string;
  readonly count?: number;
  readonly minWinRate?: number;
  readonly json?: boolean;
  readonly out?: string;
}

export const WATCHABLE_PACE_MS = 250;

export function isContest({ program = [], entrants }: BotFlags): boolean {
  return program.length > 1 || entrants !== undefined;
}

/** Refuses a flag that would otherwise do nothing. */
export function checkFlags(levels: readonly string[], flags: BotFlags): void {
  const refusal = refusalOf(levels, flags);
  if (refusal !== undefined) throw new Failure(refusal, WRONG_USAGE);
}

function refusalOf(levels: readonly string[], flags: BotFlags): string | undefined {
  const { program = [], name = [], count, server, json, out, minWinRate } = flags;
  const isInClass = flags.class !== undefined;
  if (count !== undefined && !isInClass)
    return '--count is for --class. For many games, use --games.';
  if ([...program, ...name].some((each) => each.trim() === ''))
    return 'A --program or a --name must not be empty.';
  if (name.length > (isContest(flags) ? program.length : 1))
    return 'Each --name goes with one --program. An entrant in a folder has the name of its own folder or file.';
  if (name.length > 0 && name.length < program.length)
    return 'Give a --name for each --program, in the same order, or give none.';
  if (name.some((each) => !field.name.safeParse(each).success))
    return 'A --name has at most 64 characters, and no control characters.';
  if (isContest(flags)) {
    if (count !== undefined)
      return 'Each entrant of a contest joins once, so --count is not for it.';
    return server !== undefined && !isInClass
      ? 'A contest is played on this machine. To show it on a server, give --class too.'
      : undefined;
  }
  if (isInClass && (levels.length > 1 || json || out !== undefined || minWinRate !== undefined))
    return 'In a class, only a contest takes several levels, --json, --out or --min-win-rate.';
  return undefined;
}
