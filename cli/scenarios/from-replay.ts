import { stringify } from 'yaml';
import { accept, refuse, type Result } from '@mazecast/shared/basics/result';
import { viewGame, type Game } from '@mazecast/shared/engine/game';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { writeLevel } from '@mazecast/shared/games/levels';
import { replayGame } from '@mazecast/shared/games/playing';
import type { Replay } from '@mazecast/shared/protocol/replay';

const MOST_STEPS = 50;

/** A scenario's text, with a step for each key moment and one for the end. */
export function scenarioOf(gameSet: GameSet, replay: Replay): Result<string> {
  if (replay.steps)
    return refuse('bad-replay', "A cast shows another program's game, so it makes no scenario.");
  const { level, seed, options, position, keys, outcome } = replay;
  const stops: Game[] = [];
  const replayed = replayGame(gameSet, replay, (game) => {
    const isKeyMoment =
      game.events.some(({ tone }) => tone !== 'plain') && stops.length < MOST_STEPS;
    if (isKeyMoment || game.turn === outcome.turn) stops.push(game);
  });
  if (!replayed.ok) return replayed;

  const steps = stops.map((game, index) => {
    const { turn, rows, info, status } = viewGame(game);
    const board = `${rows.map((row) => row.trimEnd()).join('\n')}\n`;
    // No key ends a game from outside, so a scenario cannot expect that.
    return {
      keys: keys.slice(stops[index - 1]?.turn ?? 0, turn),
      turn,
      ...(status !== 'ended' && { status }),
      board,
      info: info.slice(0, -1),
    };
  });
  const name = `${replay.name ?? 'A game'} on ${level.name}`;
  const draw = writeLevel(gameSet, level).map(({ content }) => content);
  return accept(
    stringify(
      { name, draw: draw.length === 1 ? draw[0] : draw, seed, ...options, position, steps },
      { lineWidth: 0 },
    ),
  );
}
