import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { MazecastError, type Client, type PlayedGame, type WatchedGame } from '@mazecast/client';
import { readLevelAt } from '@mazecast/server/levels/disk';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { choicesIn } from '@mazecast/shared/games/options';
import { readDrawing } from '@mazecast/shared/levels/drawn';
import { formatProblem } from '@mazecast/shared/levels/problem';
import { uploadLevel } from '../levels.js';
import { compare } from './checks.js';
import type { Scenario, Step } from './format.js';

export interface ScenarioResult {
  readonly scenario: Scenario;
  readonly seconds: number;
  /** Absent if it passed. */
  readonly failure?: { readonly line: number; readonly message: string } | undefined;
}

export async function runScenario(
  gameSet: GameSet,
  client: Client,
  scenario: Scenario,
): Promise<ScenarioResult> {
  const startedAt = performance.now();
  let { line } = scenario;
  let message: string | undefined;
  try {
    const { seed, position } = scenario;
    const player = await client.start({
      level: await levelOf(gameSet, client, scenario),
      seed,
      position,
      ...choicesIn(gameSet, scenario),
    });
    const spectator = await client.watch(player.id);
    for (const step of scenario.steps) {
      ({ line } = step);
      message = (await playStep(step, player, spectator)) ?? compare(step, player.board);
      if (message !== undefined) break;
    }
    // A game left open would linger in a deployed server's lobby.
    if (player.board.status === 'playing') await player.move('q');
  } catch (error) {
    if (!(error instanceof MazecastError)) throw error;
    message ??= `${error.code}: ${error.message}`;
  } finally {
    client.close();
  }
  return {
    scenario,
    seconds: (performance.now() - startedAt) / 1000,
    failure: message === undefined ? undefined : { line, message },
  };
}

/** A drawing, or a path beside the scenario's file, is uploaded. Any other name is the server's. */
async function levelOf(
  gameSet: GameSet,
  client: Client,
  { level: name = '', draw, file }: Scenario,
): Promise<string> {
  const path = resolve(dirname(file), name);
  if (!draw && !existsSync(path)) return name;
  const { level, errors } = draw
    ? readDrawing(gameSet.rulesets, 'scenario', draw)
    : await readLevelAt(gameSet, path);
  if (!level) throw new MazecastError('bad-level', errors.map(formatProblem).join('\n'));
  return uploadLevel(gameSet, client, level, 'scenario');
}

/** Only the last key of a step may be refused, and only if the step says so. */
async function playStep(
  { keys, error }: Step,
  player: PlayedGame,
  spectator: WatchedGame,
): Promise<string | undefined> {
  const typed = Array.from(keys);
  for (const [index, key] of typed.entries()) {
    const expected = index === typed.length - 1 ? error : undefined;
    const answer = await player.move(key);
    if ((answer.type === 'error' ? answer.code : undefined) !== expected) {
      const got =
        answer.type === 'error' ? `the error ${answer.code} (${answer.message})` : 'a board';
      return `Key ${index + 1}, "${key}": expected ${expected ? `the error ${expected}` : 'a board'}, but got ${got}.`;
    }
    const seen = await spectator.untilTurn(player.board.turn);
    if (!isDeepStrictEqual(seen, player.board))
      return `At turn ${seen.turn} the spectator's board differs from the player's.`;
  }
  return undefined;
}
