// What the referee needs of a student's program. The runner provides it, since it runs processes.
import type { Rows } from '../engine/grid.js';
import type { Level } from '../engine/level.js';

export interface Breakdown {
  /** As in "crashed (segmentation fault)". */
  readonly what: string;
  /** The same for two breakdowns that look like one bug. */
  readonly signature: string;
  readonly isHang: boolean;
}

/** What a program printed before it next waited for a key, or ended. */
export interface Shown {
  /** The last board in it, in the handout's letters. */
  readonly rows?: Rows | undefined;
  /** The same board, in the program's own. */
  readonly drawn?: Rows | undefined;
  /** All but the board. */
  readonly text: string;
  readonly hasExited: boolean;
  readonly breakdown?: Breakdown | undefined;
  /** The processor time that it took. */
  readonly cpuMs?: number;
}

export interface Run {
  /** With any change that the program needs, such as a P beside each E. */
  readonly level: Level;
  /** The level, as the program was given it. */
  readonly files: Readonly<Record<string, string>>;
  readonly first: Shown;
  press(key: string): Promise<Shown>;
  stop(): Promise<void>;
}

/** How a program takes its level. */
export interface Habits {
  readonly floorCount: 'asked' | 'argument' | 'neither';
  readonly hasTxtEnding: boolean;
  readonly countsNewline: boolean;
  /** Whether its own files call the monster by another letter, as another term's handout does. */
  readonly isOtherTerm: boolean;
}

/** What a run gets on its command line, beside what the program needs. */
export interface Extras {
  /** It goes at the end of the command. */
  readonly argument?: string;
  /** It is written to a file of a new name, which the command is given. */
  readonly namedLevel?: Level;
}

export interface Program {
  readonly habits: Habits;
  /** The playable levels that came with it. */
  readonly ownLevels: readonly Level[];
  /** Whether several runs can be open at once. Otherwise `start` waits until the last one has been stopped. */
  readonly isSideBySide: boolean;
  start(level: Level, extras?: Extras): Promise<Run>;
  /** Lets runs go side by side from now on, if the program has been idle for much of its time. No run may be open. `sample` is one that it draws. */
  spreadIfSleepy(sample: Level): Promise<void>;
  /** Lets the program's clock move on. */
  rest(ms: number): Promise<void>;
  /** In milliseconds. */
  now(): number;
}
