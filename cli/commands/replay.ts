import { viewGame, type Game } from '@mazecast/shared/engine/game';
import { describeOutcome } from '@mazecast/shared/engine/record';
import type { GameSet } from '@mazecast/shared/games/game-set';
import { replayGame } from '@mazecast/shared/games/playing';
import { parseReplay } from '@mazecast/shared/protocol/replay';
import { orFail } from '../failure.js';
import { readText } from '../files.js';
import { scenarioOf } from '../scenarios/from-replay.js';
import { plainTurn } from '../terminal/paint.js';
import { say } from '../terminal/text.js';

export async function run(
  gameSet: GameSet,
  file: string,
  { all, scenario }: { all?: boolean; scenario?: boolean },
): Promise<void> {
  const replay = orFail(parseReplay(gameSet, await readText(file)), `${file}: `);
  if (scenario) return say(orFail(scenarioOf(gameSet, replay), `${file}: `).trimEnd());
  const print = (game: Game): void => say(plainTurn(viewGame(game)));
  const last = orFail(replayGame(gameSet, replay, all ? print : undefined), `${file}: `);
  if (!all) print(last);
  say(`The replay holds: ${describeOutcome(last)}.`);
}
