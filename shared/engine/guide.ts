import type { GameOption, NumberOption } from './options.js';

/** What a tile is for. Clients colour by kind, so that they need not know the game. */
export const TILE_KINDS = [
  'wall',
  'player',
  'monster',
  'friend',
  'exit',
  'start',
  'key',
  'door',
  'magic',
  'treasure',
] as const;
export type TileKind = (typeof TILE_KINDS)[number];

/** All that a client needs in order to present a game that it has never heard of. */
export interface Guide<OptionName extends string = string> {
  readonly title: string;
  readonly goal: string;
  readonly tiles: readonly {
    readonly symbols: string;
    readonly name: string;
    readonly kind: TileKind;
  }[];
  readonly commands: readonly { readonly key: string; readonly name: string }[];
  readonly options?: readonly GameOption<OptionName>[] | undefined;
  /** Apart from `options`, which released clients take to be switches. */
  readonly numbers?: readonly NumberOption[] | undefined;
}

/** Games may share an option, and a form or a command shows it once. */
export function distinctByName<Option extends GameOption>(options: readonly Option[]): Option[] {
  return [...new Map(options.map((option) => [option.name, option])).values()];
}

/** The titles of the games that have an option. Empty if all of them do. */
export function gamesWith(guides: readonly Guide[], option: string): string {
  const some = guides.filter(({ options = [], numbers = [] }) =>
    [...options, ...numbers].some(({ name }) => name === option),
  );
  return some.length < guides.length ? some.map(({ title }) => title).join(', ') : '';
}

export const MOVE_COMMANDS = [
  { key: 'w', name: 'up' },
  { key: 'a', name: 'left' },
  { key: 's', name: 'down' },
  { key: 'd', name: 'right' },
] as const;

export const QUIT_COMMAND = { key: 'q', name: 'quit' } as const;
