import { required } from '../../../basics/result.js';
import { directionOf, findTiles, neighbour, tileAt, withTiles } from '../../../engine/grid.js';
import type { Rows, Square } from '../../../engine/grid.js';
import type { Belief, Ruling } from '../../../referee/judge.js';
import { startTileOf, TILE } from '../format.js';
import type { DungeonOptions } from '../options.js';
import { CLIMB_KEY } from '../rules.js';

/** A count that the boards do not settle, since programs differ on what counts. */
interface Range {
  readonly least: number;
  readonly most: number;
}

export interface DungeonBelief extends Belief {
  readonly options: DungeonOptions;
  readonly floors: readonly Rows[];
  /** Counts from 0. */
  readonly floor: number;
  readonly start: Square;
  /** Set until this floor's first board. */
  readonly isArriving: boolean;
  /** False while the player may be elsewhere. The next board is then taken up with no accusation. */
  readonly isSure: boolean;
  readonly keys: Range;
  readonly apples: number;
  /** On this floor. `least` starts again after a catch, as some programs' counts do. */
  readonly steps: Range;
  /** Wombats that are known to be on this floor, though some may be covered. */
  readonly wombats: number;
  /** How many there were when `steps.least` started. */
  readonly wombatsAtZero: number;
  /** Since the last board: steps that may have moved the wombats, and keys that should not have. */
  readonly unseenSteps: number;
  readonly unseenRefusals: number;
  /** What to say if the square that the player is on shows the wrong tile once it is left. Null excuses any. */
  readonly underfoot?: Ruling | null | undefined;
  /** Covered squares on which something may have been picked up. */
  readonly unsettled: readonly Square[];
  /** Set while a wombat is so near that the next board may show a catch. */
  readonly isThreatened: boolean;
  readonly catches: number;
  /** A catch or an ending that is due. It holds if the next board shows that play just goes on. */
  readonly owed?: Ruling | undefined;
}

export type Draft = { -readonly [Field in keyof DungeonBelief]: DungeonBelief[Field] };

export function arriveOn(
  floors: readonly Rows[],
  floor: number,
  carried: Pick<DungeonBelief, 'options' | 'keys' | 'apples' | 'catches'>,
): DungeonBelief {
  const rows = required(floors[floor], 'a floor');
  const start = required(findTiles(rows, startTileOf(rows))[0], 'a start');
  const monsters = findTiles(rows, TILE.wombat);
  const bare = withTiles(rows, findTiles(rows, TILE.wombat + TILE.player), TILE.floor);
  return {
    options: carried.options,
    floors,
    floor,
    terrain: withTiles(bare, [start], TILE.start),
    start,
    // Some programs start the player on a P in the file. The first board settles it.
    player: findTiles(rows, TILE.player)[0] ?? start,
    monsters,
    isArriving: true,
    isSure: true,
    keys: { least: 0, most: carried.keys.most },
    apples: carried.apples,
    catches: carried.catches,
    steps: { least: 0, most: 0 },
    wombats: monsters.length,
    wombatsAtZero: monsters.length,
    unseenSteps: 0,
    unseenRefusals: 0,
    unsettled: [],
    isThreatened: false,
  };
}

export function doubt(state: DungeonBelief): DungeonBelief {
  const { monsters, floors, floor, catches, unsettled } = state;
  const mostOf = (tile: string): number =>
    floors.slice(0, floor + 1).flatMap((rows) => findTiles(rows, tile)).length;
  return {
    ...state,
    keys: { least: 0, most: Math.min(state.options.keyLimit, mostOf(TILE.key)) },
    apples: mostOf(TILE.apple),
    catches: catches + 1,
    steps: { least: 0, most: Infinity },
    wombats: monsters.length,
    wombatsAtZero: monsters.length,
    underfoot: null,
    unsettled: [...unsettled, ...monsters],
    owed: undefined,
  };
}

/** How many wombats the floor may have by now. Some programs bring each a step early. */
export function mostWombats({ floors, floor, steps, options }: DungeonBelief): number {
  const own = findTiles(floors[floor] ?? [], TILE.wombat).length;
  return own + Math.floor((steps.most + 1) / options.wombatEvery);
}

/** The rule of drawing explains a fault of the wombats only where none is drawn, or the file's W may have been left behind. */
export function misdrawnWombats({ floors, floor, monsters }: DungeonBelief): string[] {
  const rows = floors[floor] ?? [];
  const isOnLair = monsters.some((wombat) => tileAt(rows, wombat) === TILE.wombat);
  return monsters.length === 0 || isOnLair ? ['floor-shown'] : [];
}

export type Command = ReturnType<typeof commandOf>;

/** What a key asks for, with the player on `from`. */
export function commandOf(
  { terrain, keys, floor, floors }: DungeonBelief,
  from: Square,
  typed: string | undefined,
) {
  const key = typed?.toLowerCase();
  const direction = directionOf(key ?? '');
  const target = direction ? neighbour(from, direction) : from;
  const ahead = direction && (tileAt(terrain, target) ?? TILE.wall);
  const isStopped = ahead === TILE.wall || (ahead === TILE.door && keys.most === 0);
  const isOnLadder = key === CLIMB_KEY && tileAt(terrain, from) === TILE.ladder;
  return {
    typed,
    from,
    target,
    /** The tile that a move is aimed at. */
    ahead,
    isStopped,
    isKnown: key === undefined || key === CLIMB_KEY || direction !== undefined,
    isCapital: key !== typed,
    isOnLadder,
    climbs: isOnLadder && floor < floors.length - 1,
    /** Where the player should be afterwards, monsters and teleports aside. */
    expected: isStopped ? from : target,
  };
}

const RULE_OF_TILE: Readonly<Record<string, string>> = {
  [TILE.wall]: 'player-walls',
  [TILE.door]: 'doors',
  [TILE.key]: 'keys',
  [TILE.apple]: 'apples',
  [TILE.teleport]: 'teleport',
  [TILE.ladder]: 'ladder',
  [TILE.exit]: 'exit',
};

/** Undefined for an ordinary step. */
export function ruleOf(
  { keys }: DungeonBelief,
  { isKnown, ahead, typed }: Command,
): string | undefined {
  if (!isKnown) return typed?.toLowerCase() === 'q' ? 'quit' : 'refused-key';
  if (ahead === undefined) return 'ladder';
  return ahead === TILE.key && keys.least > 0 ? 'key-limit' : RULE_OF_TILE[ahead];
}
