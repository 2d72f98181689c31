import { latinKey } from '../terminal/layouts.js';
import type { Lines } from '../terminal/lines.js';
import { plainTurn } from '../terminal/paint.js';
import { complain, say } from '../terminal/text.js';
import type { GameHandle, PlayerHandle } from './game-handle.js';

/** One command a line in, and plain boards out, until the game or the input ends. */
export async function playByLines(handle: PlayerHandle, lines: Lines): Promise<void> {
  let failure: Error | undefined;
  reportNotices(handle, (error) => {
    failure = error;
    lines.close();
  });
  say(plainTurn(handle.view));
  while (handle.view.status === 'playing') {
    const line = await lines.next();
    if (line === undefined) break;
    const refusal =
      line.length > 1 ? 'Give one key on each line.' : (await handle.move(latinKey(line)))?.message;
    say(
      refusal === undefined
        ? plainTurn(handle.view)
        : `${refusal}\n${handle.view.info.at(-1) ?? ''}`,
    );
  }
  if (failure) throw failure;
}

/** On standard error, so that the boards on standard output stay in the handout's form. */
export function reportNotices(handle: GameHandle, failed: (error: Error) => void): void {
  let reported: string | undefined;
  handle.listen(() => {
    if (handle.notice === reported) return;
    reported = handle.notice;
    complain(reported ?? 'Back in the game.');
  }, failed);
}
