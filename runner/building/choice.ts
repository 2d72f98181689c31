import { dirname } from 'node:path';
import { isWithin } from '../basics/paths.js';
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

  /** Leaves out what lies with another program, as a draft's level does, where this one has some of its own. */
  belongingTo<Item extends { readonly path: string }>(
    items: readonly Item[],
    main = this.taken,
  ): Item[] {
    if (main === undefined) return [...items];
    const holdsOwn = (folder: string): boolean => items.some(({ path }) => isWithin(folder, path));
    const foreign = this.programs
      .filter((other) => !isWithin(other, main) && holdsOwn(branchOf(main, other)))
      .map((other) => branchOf(other, main));
    return items.filter(({ path }) => !foreign.some((folder) => isWithin(folder, path)));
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

/** The largest folder around `path` that does not hold `other`, or else the path itself. */
function branchOf(path: string, other: string): string {
  return isWithin(dirname(path), other) ? path : branchOf(dirname(path), other);
}
