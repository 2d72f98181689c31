import { viewGame } from '../../shared/engine/game.js';
import type { Game } from '../../shared/engine/game.js';
import { describeOutcome, replayGame } from '../../shared/engine/record.js';
import { parseReplay } from '../../shared/protocol/replay.js';
import { orFail } from '../failure.js';
import { readText } from '../files.js';
import { scenarioOf } from '../scenarios/from-replay.js';
import { plainTurn } from '../terminal/paint.js';
import { say } from '../terminal/text.js';

export async function run(
  file: string,
  { all, scenario }: { all?: boolean; scenario?: boolean },
): Promise<void> {
  const replay = orFail(parseReplay(await readText(file)), `${file}: `);
  if (scenario) return say(orFail(scenarioOf(replay), `${file}: `).trimEnd());
  const print = (game: Game): void => say(plainTurn(viewGame(game)));
  const last = orFail(replayGame(replay, all ? print : undefined), `${file}: `);
  if (!all) print(last);
  say(`The replay holds: ${describeOutcome(last)}.`);
}
