// A game that the product has never heard of. It has only what a ruleset must have, and one option.
import { accept, refuse, required } from '@mazecast/shared/basics/result';
import {
  DIRECTIONS,
  directionOf,
  findTiles,
  neighbour,
  sameSquare,
  tileAt,
  withTiles,
} from '@mazecast/shared/engine/grid';
import type { Direction, Rows, Square } from '@mazecast/shared/engine/grid';
import { MOVE_COMMANDS, QUIT_COMMAND } from '@mazecast/shared/engine/guide';
import { isOn } from '@mazecast/shared/engine/options';
import type { Ruleset } from '@mazecast/shared/engine/ruleset';
import { requireOne } from '@mazecast/shared/levels/findings';

interface Warehouse {
  readonly terrain: Rows;
  readonly player: Square;
  readonly boxes: readonly Square[];
  readonly isStrong: boolean;
  readonly before?: Warehouse;
}

const PUSH_TWO = {
  name: 'pushTwo',
  label: 'Push two boxes at once',
  help: 'a box also pushes the one behind it',
} as const;
const COMMANDS = [
  ...MOVE_COMMANDS,
  { key: 'z', name: 'undo' },
  { key: '0', name: 'restart' },
  QUIT_COMMAND,
];

const storedIn = ({ terrain, boxes }: Warehouse) =>
  boxes.filter((box) => tileAt(terrain, box) === '.');
const firstOf = (state: Warehouse): Warehouse => (state.before ? firstOf(state.before) : state);

function walk(state: Warehouse, direction: Direction): Warehouse | undefined {
  const player = neighbour(state.player, direction);
  const pushed: Square[] = [];
  let end = player;
  for (; state.boxes.some((box) => sameSquare(box, end)); end = neighbour(end, direction))
    pushed.push(end);
  if ((tileAt(state.terrain, end) ?? '#') === '#' || pushed.length > (state.isStrong ? 2 : 1))
    return undefined;
  const boxes = state.boxes.map((box) => (sameSquare(box, player) ? end : box));
  return { ...state, player, boxes, before: state };
}

export const sokoban: Ruleset<Warehouse, typeof PUSH_TWO.name> = {
  id: 'sokoban',
  version: 1,
  guide: {
    title: 'Sokoban',
    goal: 'Push every box onto a goal.',
    tiles: [
      { symbols: '@', name: 'keeper', kind: 'player' },
      { symbols: '$*', name: 'box', kind: 'treasure' },
      { symbols: '.', name: 'goal', kind: 'exit' },
      { symbols: '#', name: 'wall', kind: 'wall' },
    ],
    commands: COMMANDS,
    options: [PUSH_TWO],
  },
  format: {
    fileStem: 'warehouse',
    hasFloors: false,
    walls: '#',
    letters: '@$.',
    aliases: {},
    signature: '@',
    checkFloor: (rows) => requireOne(rows, '@', 'keeper'),
  },

  start({ floors: [rows = []] }, options) {
    const [player, boxes] = [required(findTiles(rows, '@')[0], 'a keeper'), findTiles(rows, '$')];
    return {
      terrain: withTiles(rows, [player, ...boxes], ' '),
      player,
      boxes,
      isStrong: isOn(options, PUSH_TWO),
    };
  },

  step(before, key) {
    const direction = directionOf(key);
    const state = direction
      ? walk(before, direction)
      : key === 'z'
        ? before.before
        : firstOf(before);
    if (!state) return refuse('blocked', 'That does not budge.');
    const [was, is] = [storedIn(before).length, storedIn(state).length];
    const events =
      is < was
        ? [{ type: 'unstored', text: 'A box has left its goal.', tone: 'bad' } as const]
        : [];
    return accept({ state, status: is === state.boxes.length ? 'won' : 'playing', events });
  },

  show(state) {
    const { terrain, player, boxes } = state;
    const open = DIRECTIONS.filter((direction) => walk(state, direction));
    return {
      rows: withTiles(
        withTiles(withTiles(terrain, boxes, '$'), storedIn(state), '*'),
        [player],
        '@',
      ),
      info: [`Stored: ${storedIn(state).length} of ${boxes.length}`, 'Push with w, a, s, d.'],
      player,
      monsters: [],
      goals: findTiles(terrain, '.'),
      inventory: {},
      floor: 1,
      floors: 1,
      legal: [...open.map(({ key }) => key), ...(state.before ? ['z'] : []), '0', 'q'],
      open: open.map(({ name }) => name),
    };
  },

  progress: (state) => storedIn(state).length / state.boxes.length,
};
