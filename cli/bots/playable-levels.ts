import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Client } from '@mazecast/client';
import type { Level } from '@mazecast/shared/engine/level';
import { outcomeOf } from '@mazecast/shared/engine/record';
import type { GameSet } from '@mazecast/shared/games/game-set';
import type { OptionChoices } from '@mazecast/shared/games/options';
import { REPLAY_FORMAT, REPLAY_VERSION, type Replay } from '@mazecast/shared/protocol/replay';
import type { LevelOnServer } from '../levels.js';
import type { PlayerHandle } from '../play/game-handle.js';
import { LocalGame } from '../play/local-game.js';
import { RemotePlayerGame } from '../play/remote-game.js';

export interface OpenGame {
  readonly handle: PlayerHandle;
  /** Only a game on a server has one. */
  readonly link?: string;
  /** Once the game is over. */
  replay(keys: string): Promise<Replay>;
  close(): void;
}

/** A level, and where its games are played. */
export interface PlayableLevel {
  /** As the user gave it. */
  readonly name: string;
  readonly ruleset: string;
  open(seed: string, name: string): Promise<OpenGame>;
}

export function playableHere(
  gameSet: GameSet,
  given: string,
  level: Level,
  choices: OptionChoices,
): PlayableLevel {
  const open = async (seed: string, name: string): Promise<OpenGame> => {
    // Lets Ctrl-C through between games.
    await nextTurn();
    const handle = new LocalGame(gameSet, level, { ...choices, seed });
    const replay = (keys: string): Promise<Replay> =>
      Promise.resolve({
        format: REPLAY_FORMAT,
        version: REPLAY_VERSION,
        name,
        rulesetVersion: gameSet.rulesetOf(level).version,
        level,
        options: handle.terms.options,
        seed,
        keys,
        outcome: outcomeOf(handle.view),
      });
    return { handle, replay, close: () => undefined };
  };
  return { name: given, ruleset: level.ruleset, open };
}

export function playableOnServer(
  client: Client,
  given: string,
  { id, ruleset }: LevelOnServer,
  choices: OptionChoices,
): PlayableLevel {
  const open = async (seed: string, name: string): Promise<OpenGame> => {
    const game = await client.start({ level: id, seed, name, ...choices });
    return {
      handle: new RemotePlayerGame(game, {}),
      link: game.joined.link,
      replay: () => client.api.replay(game.id),
      close: () => game.close(),
    };
  };
  return { name: given, ruleset, open };
}
