// One bot's run: a game to watch, or a series for a table.
import { connect } from '@mazecast/client';
import { counted } from '@mazecast/shared/basics/text';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { Failure } from '../failure.js';
import { choicesFor, levelOnServer, loadLevel } from '../levels.js';
import { plainTurn } from '../terminal/paint.js';
import { complain, say } from '../terminal/text.js';
import type { Entrant } from './bot.js';
import { WATCHABLE_PACE_MS, type BotFlags } from './flags.js';
import { playableHere, playableOnServer } from './playable-levels.js';
import type { OpenGame, PlayableLevel } from './playable-levels.js';
import { reportSeries } from './reports.js';
import type { GameResult } from './series.js';
import { SeriesRun } from './series-run.js';

/** Hides the delay of a network. */
const GAMES_AT_ONCE = 8;

export async function playAlone(
  gameSet: GameSet,
  given: readonly string[],
  entrantFor: (firstRuleset: string) => Entrant,
  flags: BotFlags,
): Promise<void> {
  const isWatched = (flags.games ?? 1) * given.length === 1 && !flags.json;
  const own =
    isWatched && flags.server === undefined
      ? await (
          await import('../testing/test-server.js')
        ).startTestServerFor(gameSet, { seed: null })
      : undefined;
  const url = own?.url ?? flags.server;
  const client = url === undefined ? undefined : connect(url, { timeoutMs: 60_000 });
  try {
    const levels: PlayableLevel[] = [];
    for (const name of given) {
      if (client) {
        const level = await levelOnServer(gameSet, client, name);
        levels.push(playableOnServer(client, name, level, choicesFor(gameSet, flags, level)));
      } else {
        const level = await loadLevel(gameSet, name);
        levels.push(playableHere(gameSet, name, level, choicesFor(gameSet, flags, level)));
      }
    }
    const run = new SeriesRun(flags);
    const entrant = entrantFor(levels[0]?.ruleset ?? '');
    const games = await (isWatched ? playWatched : playMany)(run, entrant, levels, flags);
    run.record(games);
    run.sayWhereFilesAre();
    judge(run, games, flags);
  } finally {
    client?.close();
    await own?.close();
  }
}

async function playWatched(
  run: SeriesRun,
  entrant: Entrant,
  levels: readonly PlayableLevel[],
  { pace = WATCHABLE_PACE_MS, maxTurns }: BotFlags,
): Promise<GameResult[]> {
  let watched: OpenGame | undefined;
  const onStart = (game: OpenGame): void => {
    watched = game;
    say(`Watch at ${game.link ?? ''}`);
  };
  const plan = { entrants: [entrant], levels, games: 1, atOnce: 1, paceMs: pace, onStart };
  const games = await run.play(plan);
  for (const { outcome, turns, seed } of games) {
    const end = { ended: 'was stopped', failed: 'forfeited' }[outcome as string] ?? outcome;
    if (watched) say(plainTurn(watched.handle.view));
    say(`The bot ${end} at turn ${turns}.`);
    if (outcome === 'quit' && turns >= maxTurns) complain('It had reached --max-turns.');
    complain(`Its seed was ${seed}.`);
  }
  return games;
}

async function playMany(
  run: SeriesRun,
  entrant: Entrant,
  levels: readonly PlayableLevel[],
  { games = 1, pace = 0, server, json }: BotFlags,
): Promise<GameResult[]> {
  const atOnce = server === undefined ? 1 : GAMES_AT_ONCE;
  const results = await run.play({ entrants: [entrant], levels, games, atOnce, paceMs: pace });
  if (!json) reportSeries(results);
  return results;
}

/** Against a minimum win rate, a forfeit is one more game that was not won. */
function judge(run: SeriesRun, games: readonly GameResult[], { minWinRate }: BotFlags): void {
  const faults = games.flatMap(({ fault }) => fault ?? []);
  if (faults.length > 0) {
    const message =
      games.length === 1
        ? faults.join()
        : `The program forfeited ${faults.length} of ${counted(games.length, 'game')}.`;
    if (minWinRate === undefined) throw new Failure(message);
    complain(message);
  }
  run.checkWinRate(games);
}
