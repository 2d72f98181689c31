import { harmless } from '@mazecast/shared/basics/text';
import type { Guide, TileKind } from '@mazecast/shared/engine/guide';
import { describeEvent, type GameEvent, type GameView } from '@mazecast/shared/engine/scene';
import { colours, fitted, packed } from './text.js';

const { bold, dim, red, green, yellow, blue, magenta, cyan, inverse, bgRed } = colours;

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

/** The board, with each square on which a rule has just broken marked in colour and at the end of its row. */
export function paintBoard(
  { rows, events }: GameView,
  guide: Guide,
  left = 0,
  width = Infinity,
): string[] {
  return rows.map((whole, row) => {
    const text = whole.slice(left, left + width);
    const col = events.find(({ square }) => square?.row === row)?.square?.col;
    if (col === undefined || col < left || col >= left + text.length) return paintRow(text, guide);
    const at = col - left;
    const marked = bgRed(bold(harmless(text.charAt(at))));
    return `${paintRow(text.slice(0, at), guide)}${marked}${paintRow(text.slice(at + 1), guide)} ${red('<')}`;
  });
}

export function paintLegend(guide: Guide, width: number): string[] {
  const tiles = guide.tiles.filter(({ kind }) => kind !== 'wall');
  const items = tiles.map(({ symbols, name }) => `${paintRow(symbols, guide)} ${harmless(name)}`);
  return packed(items, '  ', width);
}

/** With `isTight`, the figures share lines. The last line is the prompt or the verdict. */
export function paintInfo({ info, status }: GameView, width = Infinity, isTight = false): string[] {
  const fit = (lines: readonly string[], room: number): string[] =>
    lines.flatMap((line) => fitted(harmless(line), room));
  const verdict = (line: string): string =>
    inverse(bold((status === 'won' ? green : red)(` ${line} `)));
  const figures = fit(info.slice(0, -1), width);
  return [
    ...(isTight ? packed(figures, '   ', width) : figures),
    ...(status === 'playing'
      ? fit(info.slice(-1), width)
      : fit(info.slice(-1), width - 2).map(verdict)),
  ];
}

/** A broken rule gets lines of its own. With no events there is a blank line, so that nothing jumps. */
export function paintEvents({ events }: GameView, width: number): string[] {
  const paints = { good: green, bad: red, plain: String };
  const painted = (event: GameEvent): string[] =>
    fitted(harmless(describeEvent(event)), width).map((line) =>
      (Object.hasOwn(paints, event.tone) ? paints[event.tone] : String)(line),
    );
  const lines = events.flatMap(painted);
  if (lines.length === 0) return [''];
  return events.some(({ rule }) => rule !== undefined) ? lines : packed(lines, ' ', width);
}

/** The handout's form: what happened, the board, and the lines under it. */
export function plainTurn({ rows, info, events }: GameView): string {
  return [...events.map(describeEvent), ...rows, ...info].join('\n');
}
