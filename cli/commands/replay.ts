import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { OFFLINE_PAGE } from '@mazecast/server/basics/paths';
import { viewGame, type Game } from '@mazecast/shared/engine/game';
import { describeOutcome } from '@mazecast/shared/engine/record';
import { textOfModule, type GameSet } from '@mazecast/shared/games/game-set';
import { replayGame } from '@mazecast/shared/games/playing';
import { parseReplay } from '@mazecast/shared/protocol/replay';
import { anonymous, pageWith } from '@mazecast/shared/protocol/replay-page';
import { reviewIn } from '@mazecast/shared/protocol/saved-review';
import { Failure, orFail, WRONG_USAGE } from '../failure.js';
import { readText, writeText } from '../files.js';
import { scenarioOf } from '../scenarios/from-replay.js';
import { plainTurn } from '../terminal/paint.js';
import { say } from '../terminal/text.js';

interface Flags {
  readonly all?: boolean;
  readonly scenario?: boolean;
  readonly html?: string;
  readonly name: boolean;
}

export async function run(
  gameSet: GameSet,
  file: string,
  { all, scenario, html, name }: Flags,
): Promise<void> {
  if (!name && html === undefined) throw new Failure('--no-name needs --html too.', WRONG_USAGE);
  if (html?.startsWith('--'))
    throw new Failure(`--html needs a file's name before ${html}.`, WRONG_USAGE);
  if (html !== undefined && resolve(html) === resolve(file))
    throw new Failure(
      '--html would overwrite the replay itself. Give it another name.',
      WRONG_USAGE,
    );
  const text = await readText(file);
  const replay = orFail(parseReplay(gameSet, text), `${file}: `);
  if (scenario) return say(orFail(scenarioOf(gameSet, replay), `${file}: `).trimEnd());
  const print = (game: Game): void => say(plainTurn(viewGame(game)));
  const last = orFail(replayGame(gameSet, replay, all ? print : undefined), `${file}: `);
  if (html !== undefined) {
    const modules = gameSet.modules.map(textOfModule);
    const recording = {
      replay: name ? replay : anonymous(replay),
      review: reviewIn(text),
      modules,
    };
    writeText(html, pageWith(readFileSync(OFFLINE_PAGE, 'utf8'), recording));
    return say(`Saved ${html}. It plays in a browser, with no server.`);
  }
  if (!all) print(last);
  say(`The replay holds: ${describeOutcome(last)}.`);
}
