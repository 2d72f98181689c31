import { directionOf, neighbour, tileAt, type Square } from '../../../engine/grid.js';
import type { Belief, Ruling, SeenTurn } from '../../../referee/judge.js';
import { HERO, HERO_WITH_PRINCESS, isWall } from '../format.js';
import { WAIT_KEY } from '../rules.js';

/** Its terrain has the princess, until she is rescued. */
export interface MazeBelief extends Belief {
  readonly monsters: readonly [Square];
  readonly rescued: boolean;
  /** How the hero was last drawn. */
  readonly letter: string;
  /** Since the dragon was last seen: the turns that it has had, and the keys that should have given it none. */
  readonly unseenTurns: number;
  readonly unseenRefusals: number;
  /** Where the hero is if his last move, which no board has shown, was ignored. */
  readonly ifIgnored?: Square | undefined;
  /** Where the exit was, if it is no longer drawn since the hero stood on it. */
  readonly erasedExit?: Square | undefined;
  /** The game should have ended. This holds if the next turn shows that it goes on. */
  readonly owed?: Ruling | undefined;
}

type Writable<Type> = { -readonly [Field in keyof Type]: Type[Field] };

export const HEROES = HERO + HERO_WITH_PRINCESS;
/** One turn that is being judged. Its parts add to `next` and to `rulings`. */
export interface MazeTurn {
  readonly before: MazeBelief;
  readonly seen: SeenTurn;
  readonly move: ReturnType<typeof meaningOf>;
  /** Where it was last seen. */
  readonly dragon: Square;
  readonly next: Writable<MazeBelief>;
  readonly rulings: Ruling[];
  /** At first whether the rules refuse the key, and then whether the program did. */
  isRefused: boolean;
}

export function beginTurn(before: MazeBelief, seen: SeenTurn): MazeTurn {
  const move = meaningOf(before, seen.key);
  const next = { ...before, owed: undefined, ifIgnored: undefined };
  return {
    before,
    seen,
    move,
    dragon: before.monsters[0],
    next,
    rulings: [],
    isRefused: move.isRefused,
  };
}

export function meaningOf({ terrain, player }: MazeBelief, typed: string | undefined) {
  const key = typed?.toLowerCase();
  const direction = directionOf(key ?? '');
  const target = direction ? neighbour(player, direction) : player;
  const isKnown = key === undefined || key === WAIT_KEY || direction !== undefined;
  const ahead = direction ? tileAt(terrain, target) : ' ';
  return {
    target,
    ahead,
    isKnown,
    isCapital: isKnown && key !== typed,
    isRefused: !isKnown || isWall(ahead),
  };
}
