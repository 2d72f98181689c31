import type { Run, Shown } from './program.js';

/** Ends a probe from wherever it is. Its message is the rule's, and blames nobody. */
export class CutShort extends Error {
  constructor(what: string) {
    super(
      `The referee stopped before it had finished this test, at its limit of ${what}. That is no fault of the program's.`,
    );
  }
}

/** Processor time, unlike the clock's, is the same on a busy machine as on a quiet one. */
const CPU_SECONDS = 30;

/** What one probe may spend. Its number of turns is the probe's own affair. */
export class Budget {
  private cpuMs = 0;

  /** `isLate` is the last resort against a program that sleeps for seconds at each turn. */
  constructor(private readonly isLate: () => boolean) {}

  check(): void {
    if (this.cpuMs > CPU_SECONDS * 1000)
      throw new CutShort(`${CPU_SECONDS} seconds of processor time for one test`);
    if (this.isLate()) throw new CutShort('time for one hand-in');
  }

  /** The same run, with each answer charged here. */
  meter(run: Run): Run {
    const charge = (shown: Shown): Shown => {
      this.cpuMs += shown.cpuMs ?? 0;
      return shown;
    };
    const press = async (key: string): Promise<Shown> => {
      this.check();
      return charge(await run.press(key));
    };
    return { ...run, first: charge(run.first), press };
  }
}
