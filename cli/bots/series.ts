import type { Status } from '@mazecast/shared/engine/scene';
import type { Replay } from '@mazecast/shared/protocol/replay';
import type { Entrant, Forfeit } from './bot.js';
import type { OpenGame, PlayableLevel } from './playable-levels.js';
import { playGame } from './playing.js';

/** Each such game takes seconds, so after this many running the rest of the level's are not begun. */
const MOST_MUTE_GAMES = 5;

/** One game that an entrant is to play. */
export interface Fixture {
  readonly entrant: Entrant;
  readonly level: PlayableLevel;
  /** From 1, on each level. */
  readonly number: number;
  readonly seed: string;
}

export interface GameResult {
  readonly name: string;
  readonly level: string;
  readonly seed: string;
  readonly outcome: Exclude<Status, 'playing'> | 'failed';
  readonly turns: number;
  /** Why it was forfeited. */
  readonly fault?: string | undefined;
  /** The path of its replay. */
  readonly replay?: string | undefined;
}

export interface Series {
  readonly entrants: readonly Entrant[];
  readonly levels: readonly PlayableLevel[];
  /** For each entrant, on each level. */
  readonly games: number;
  readonly seed: string;
  readonly atOnce: number;
  readonly paceMs: number;
  readonly maxTurns: number;
  readonly onStart?: ((game: OpenGame) => void) | undefined;
  readonly onResult: (result: GameResult) => void;
  /** Gives the path of the file, if it writes one. */
  readonly keep?: ((fixture: Fixture, replay: Replay) => string | undefined) | undefined;
}

/** Everybody plays the same seeds. The results come by level, then seed, then entrant, however the games overlap. */
export async function playSeries(series: Series): Promise<GameResult[]> {
  const results: GameResult[] = [];
  const fixtures = fixturesOf(series);
  const mute = new MuteGames();
  let begun = 0;
  const work = async (): Promise<void> => {
    // The workers share one generator, so an error in one closes it for all.
    for (const fixture of fixtures) {
      const index = begun++;
      series.onResult((results[index] = await play(fixture, series, mute)));
    }
  };
  await Promise.all(Array.from({ length: series.atOnce }, work));
  return results;
}

/** A lone game takes the seed itself, so that any game of a series can be played again alone. */
function* fixturesOf({ entrants, levels, games, seed }: Series): Generator<Fixture> {
  for (const level of levels)
    for (let number = 1; number <= games; number++)
      for (const entrant of entrants)
        yield { entrant, level, number, seed: games === 1 ? seed : `${seed}-${number}` };
}

async function play(fixture: Fixture, series: Series, mute: MuteGames): Promise<GameResult> {
  const { entrant, level, seed } = fixture;
  const about = { name: entrant.name, level: level.name, seed };
  if (mute.countOf(fixture) >= MOST_MUTE_GAMES) {
    const fault = `It was not played, because the program made no first move in ${MOST_MUTE_GAMES} games running.`;
    return { ...about, outcome: 'failed', turns: 0, fault };
  }
  const game = await level.open(seed, entrant.name);
  try {
    const bot = entrant.makeBot(game.handle.terms, seed);
    series.onStart?.(game);
    const { status, turns, keys, forfeit } = await playGame(game.handle, bot, series);
    mute.note(fixture, forfeit);
    const replay = series.keep?.(fixture, await game.replay(keys));
    const outcome = forfeit || status === 'playing' ? 'failed' : status;
    return { ...about, outcome, turns, fault: forfeit?.message, replay };
  } finally {
    game.close();
  }
}

/** Counts the games running in which an entrant has timed out before its first move on a level. */
class MuteGames {
  private readonly counts = new Map<string, number>();

  countOf(fixture: Fixture): number {
    return this.counts.get(idOf(fixture)) ?? 0;
  }

  note(fixture: Fixture, forfeit: Forfeit | undefined): void {
    this.counts.set(idOf(fixture), forfeit?.isMute ? this.countOf(fixture) + 1 : 0);
  }
}

const idOf = ({ entrant, level }: Fixture): string => JSON.stringify([entrant.name, level.name]);
