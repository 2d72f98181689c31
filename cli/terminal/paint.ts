import type { Guide, TileKind } from '@mazecast/shared/engine/guide';
import type { GameView } from '@mazecast/shared/engine/scene';
import { colours, harmless } from './text.js';

const { bold, dim, red, green, yellow, blue, magenta, cyan, inverse } = colours;

const PAINTS: Partial<Record<TileKind, (text: string) => string>> = {
  wall: dim,
  player: (text) => inverse(bold(cyan(text))),
  monster: (text) => bold(red(text)),
  friend: (text) => bold(magenta(text)),
  exit: (text) => bold(green(text)),
  start: blue,
  key: (text) => bold(yellow(text)),
  door: yellow,
  magic: magenta,
  treasure: green,
};

export function paintRow(row: string, guide: Guide): string {
  return harmless(row).replace(/(\S)\1*/g, (run, symbol: string) => {
    const kind = guide.tiles.find(({ symbols }) => symbols.includes(symbol))?.kind;
    return (kind && PAINTS[kind]?.(run)) ?? run;
  });
}

export function paintLegend(guide: Guide): string {
  const tiles = guide.tiles.filter(({ kind }) => kind !== 'wall');
  return tiles
    .map(({ symbols, name }) => `${paintRow(symbols, guide)} ${harmless(name)}`)
    .join('  ');
}

export function paintInfo({ info, status }: GameView): string[] {
  const verdict = (line: string): string =>
    inverse(bold((status === 'won' ? green : red)(` ${line} `)));
  return info
    .map(harmless)
    .map((line, index) =>
      status !== 'playing' && index === info.length - 1 ? verdict(line) : line,
    );
}

export function paintEvents({ events }: GameView): string {
  const paints = { good: green, bad: red, plain: String };
  return events
    .map(({ text, tone }) => (Object.hasOwn(paints, tone) ? paints[tone] : String)(harmless(text)))
    .join(' ');
}

/** The handout's form: what happened, the board, and the lines under it. */
export function plainTurn({ rows, info, events }: GameView): string {
  return [...events.map(({ text }) => text), ...rows, ...info].join('\n');
}
