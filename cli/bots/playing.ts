import { setTimeout as sleep } from 'node:timers/promises';
import { QUIT_COMMAND } from '@mazecast/shared/engine/guide';
import type { Status } from '@mazecast/shared/engine/scene';
import type { PlayerHandle, RefusedKey } from '../play/game-handle.js';
import { Forfeit, type Bot } from './bot.js';

const MOST_REFUSALS_IN_A_ROW = 20;
const PAUSE_CHECK_MS = 500;

export interface Played {
  /** `quit` also stands for a game that ran out of turns, or whose program failed. */
  readonly status: Status;
  /** Without the quit that ends such a game. */
  readonly turns: number;
  /** Every key that was accepted, that quit included. */
  readonly keys: string;
  readonly forfeit?: Forfeit | undefined;
}

export async function playGame(
  handle: PlayerHandle,
  bot: Bot,
  { paceMs, maxTurns }: { paceMs: number; maxTurns: number },
): Promise<Played> {
  let keys = '';
  const move = async (chosen: string): Promise<RefusedKey | undefined> => {
    const { turn } = handle.view;
    const refusal = await moveOncePlaying(handle, chosen);
    if (handle.view.turn > turn) keys += chosen.toLowerCase();
    return refusal;
  };
  let forfeit: Forfeit | undefined;
  let refused: RefusedKey | undefined;
  let key = '';
  try {
    for (
      let refusals = 0;
      handle.view.status === 'playing' && handle.view.turn < maxTurns;
      refusals = refused ? refusals + 1 : 0
    ) {
      if (refused && refusals >= MOST_REFUSALS_IN_A_ROW)
        throw new Forfeit(
          `${refusals} keys in a row were refused at turn ${handle.view.turn}. The last was ${JSON.stringify(key)}: ${refused.message}`,
        );
      [key] = await Promise.all([bot.choose(handle.view, refused), paceMs > 0 && sleep(paceMs)]);
      refused = await move(key);
    }
  } catch (error) {
    if (!(error instanceof Forfeit)) throw error;
    forfeit = error;
  }
  const turns = handle.view.turn;
  if (handle.view.status === 'playing') await move(QUIT_COMMAND.key);
  await bot.finish(handle.view);
  return { status: handle.view.status, turns, keys, forfeit };
}

/** Waits out an instructor's pause. Neither that nor a game that was ended meanwhile is the bot's fault. */
async function moveOncePlaying(handle: PlayerHandle, key: string): Promise<RefusedKey | undefined> {
  for (;;) {
    const refused = await handle.move(key);
    if (refused?.code !== 'paused') return refused?.code === 'game-over' ? undefined : refused;
    await sleep(PAUSE_CHECK_MS);
  }
}
