import { atLatestOnExit } from '@mazecast/runner/basics/clean-up';
import { showStatus } from '../terminal/status-line.js';
import { complain } from '../terminal/text.js';

const BAR_WIDTH = 30;

/** On standard error. A terminal gets one line that grows, and a log gets one for each tenth. */
export class Progress {
  private done = 0;
  private isDropped = false;
  private readonly end = atLatestOnExit(() => {
    showStatus('');
    if (this.done < this.total && !this.isDropped)
      complain(`Stopped after ${this.done} of ${this.total} games.${this.aftermath()}`);
  });

  /** `aftermath` saves what a run that is stopped has played, and gives a sentence on that. */
  constructor(
    private readonly total: number,
    private readonly aftermath: () => string,
  ) {}

  step(): void {
    const [done, total] = [++this.done, this.total];
    const filled = (count: number, parts: number): number => Math.floor((count * parts) / total);
    const line = `[${'#'.repeat(filled(done, BAR_WIDTH)).padEnd(BAR_WIDTH, '.')}] ${done}/${total}`;
    if (process.stderr.isTTY) showStatus(line);
    else if (filled(done, 10) > filled(done - 1, 10)) complain(line);
  }

  /** For when the games are over, or an error says why they are not. */
  drop(): void {
    this.isDropped = true;
    this.end();
  }
}
