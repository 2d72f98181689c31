import { harmless } from '@mazecast/shared/basics/text';

/** One line on standard error that is written over and over. It shows only where a person is looking. */
export function showStatus(text: string): void {
  const { stderr } = process;
  if (stderr.isTTY && process.env.TERM !== 'dumb')
    stderr.write(
      `\r\x1b[K${harmless(text)
        .replaceAll('\n', ' ')
        .slice(0, (stderr.columns || 80) - 1)}`,
    );
}

export function progressBar(done: number, total: number): string {
  const filled = Math.floor((30 * done) / total);
  return `[${'#'.repeat(filled).padEnd(30, '-')}] ${done} of ${total}`;
}
