import type { DirectionName, Rows, Square } from './grid.js';

export const STATUSES = ['playing', 'won', 'lost', 'quit', 'ended'] as const;
export type Status = (typeof STATUSES)[number];

export const TONES = ['good', 'bad', 'plain'] as const;

export interface GameEvent {
  readonly type: string;
  readonly text: string;
  /** Events that are not `plain` are the key moments of a game. */
  readonly tone: (typeof TONES)[number];
  /** For `rule-broken`, in a cast: the rule's id, and where to look. */
  readonly rule?: string | undefined;
  readonly square?: Square | undefined;
}

/** Why a game can be stopped from outside. Only a cast has the last two. */
export const END_REASONS = [
  'turn-limit',
  'round-over',
  'removed',
  'superseded',
  'crash',
  'hang',
] as const;
export type EndReason = (typeof END_REASONS)[number];

/** A position as it is shown: text for people, and the same facts as data for programs. */
export interface Scene {
  readonly rows: Rows;
  readonly info: readonly string[];
  readonly player: Square;
  readonly monsters: readonly Square[];
  /** Where to go next: the princess, a ladder or an exit. */
  readonly goals: readonly Square[];
  readonly inventory: Readonly<Record<string, number>>;
  readonly floor: number;
  readonly floors: number;
  /** The keys that would be accepted. */
  readonly legal: readonly string[];
  /** The directions in which the player would really move. */
  readonly open: readonly DirectionName[];
  /** Only a cast has it: the rules that its program has broken so far. */
  readonly broken?: readonly string[] | undefined;
}

/** Where a practice game begins, in the terms of a board. */
export type Position = Pick<Scene, 'player' | 'monsters' | 'inventory'>;

/** A scene, and how the game stands. */
export interface GameView extends Scene {
  readonly turn: number;
  readonly status: Status;
  readonly reason?: EndReason | undefined;
  readonly events: readonly GameEvent[];
}

export function describeEvent({ rule, text }: GameEvent): string {
  return rule === undefined ? text : `Rule ${rule} broken. ${text}`;
}
