import type { Scratch } from '../files/scratch.js';
import type { Build } from '../languages/language.js';

const MOST_TRIED = 5;
const MOST_NAMED = 8;

/** The programs of a hand-in, and which of them was taken. */
export class Choice {
  private readonly failures = new Map<string, string>();
  private taken: string | undefined;

  /** `builds` come with the likeliest first. `programs` are all that a report should name. */
  constructor(
    private readonly scratch: Scratch,
    private readonly builds: readonly Build[],
    private readonly programs = builds.filter(({ isSpare }) => !isSpare).map(({ main }) => main),
  ) {}

  get toTry(): readonly Build[] {
    return this.builds.slice(0, MOST_TRIED);
  }

  take({ main }: Build): void {
    this.taken = main;
  }

  reject({ main }: Build, why: string): void {
    if (!this.failures.has(main)) this.failures.set(main, why.split(/(?<=\.) /)[0] ?? why);
  }

  /** The names of those that were not taken. */
  get others(): string[] {
    return [...new Set(this.programs)]
      .filter((main) => main !== this.taken)
      .slice(0, MOST_NAMED)
      .map((main) => this.scratch.nameOf(main));
  }

  /** Nothing where there was no choice to make. */
  get sentences(): string[] {
    const { others, taken, scratch } = this;
    if (taken === undefined || others.length === 0) return [];
    return [
      `It holds more than one program. ${scratch.nameOf(taken)} was taken, and not ${others.join(' or ')}.`,
      ...[...this.failures]
        .filter(([main]) => main !== taken)
        .map(([main, why]) => `${scratch.nameOf(main)} was tried too. ${why}`),
    ];
  }
}
