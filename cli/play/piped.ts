import type { Lines } from '../terminal/lines.js';
import { plainTurn } from '../terminal/paint.js';
import { complain, say } from '../terminal/text.js';
import type { PlayerSitting, Sitting } from './sitting.js';

/** One command a line in, and plain boards out, until the game or the input ends. */
export async function playByLines(sitting: PlayerSitting, lines: Lines): Promise<void> {
  let failure: Error | undefined;
  reportNotices(sitting, (error) => {
    failure = error;
    lines.close();
  });
  say(plainTurn(sitting.view));
  while (sitting.view.status === 'playing') {
    const line = await lines.next();
    if (line === undefined) break;
    const refusal = line.length > 1 ? 'Give one key on each line.' : await sitting.move(line);
    say(
      refusal === undefined
        ? plainTurn(sitting.view)
        : `${refusal}\n${sitting.view.info.at(-1) ?? ''}`,
    );
  }
  if (failure) throw failure;
}

/** On standard error, so that the boards on standard output stay in the handout's form. */
export function reportNotices(sitting: Sitting, failed: (error: Error) => void): void {
  let reported: string | undefined;
  sitting.listen(() => {
    if (sitting.notice === reported) return;
    reported = sitting.notice;
    complain(reported ?? 'Back in the game.');
  }, failed);
}
