import { harmless } from '@mazecast/shared/basics/text';
import type { Guide } from '@mazecast/shared/engine/guide';
import type { GameView } from '@mazecast/shared/engine/scene';
import { paintBoard, paintEvents, paintInfo, paintLegend } from './paint.js';
import { colours, fitted } from './text.js';

/** The alternate screen, with no cursor and no wrapping of long lines. */
export const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l';
export const LEAVE = '\x1b[?7h\x1b[?25h\x1b[?1049l';
const HOME = '\x1b[H';
const CLEAR_LINE = '\x1b[K';
const CLEAR_BELOW = '\x1b[J';
/** Enough to see what is about to reach the player. */
const FEWEST_ROWS = 5;

interface Picture {
  readonly guide: Guide;
  readonly view: GameView;
  /** Shown above the board. */
  readonly heading: readonly string[];
  /** A refusal or a question, shown in place of the events. */
  readonly notice: string | undefined;
  readonly help: string;
}

/** Draws a game in place, and leaves the terminal as it found it. */
export class Screen {
  private picture: Picture | undefined;
  private isOpen = true;

  constructor() {
    process.stdout.write(ENTER);
    process.stdout.on('resize', this.redraw);
    process.once('exit', this.close);
  }

  draw(picture: Picture): void {
    this.picture = picture;
    this.redraw();
  }

  /** The last board stays in the scroll-back. */
  readonly close = (): void => {
    if (!this.isOpen) return;
    this.isOpen = false;
    process.stdout.off('resize', this.redraw).write(LEAVE);
    if (!this.picture) return;
    const { view, guide } = this.picture;
    process.stdout.write(`${[...paintBoard(view, guide), ...paintInfo(view)].join('\n')}\n`);
  };

  private readonly redraw = (): void => {
    if (!this.picture || !this.isOpen) return;
    const lines = layOut(this.picture, process.stdout.rows || 24, process.stdout.columns || 80);
    process.stdout.write(
      `${HOME}${lines.map((line) => CLEAR_LINE + line).join('\r\n')}\r\n${CLEAR_BELOW}`,
    );
  };
}

/** A board that is larger than the window scrolls with the player. */
function layOut(
  { guide, view, heading, notice, help }: Picture,
  height: number,
  width: number,
): string[] {
  const fit = (text: string): string[] => fitted(harmless(text), width);
  const above = heading.flatMap((line, index) =>
    index === 0 ? fit(line).map(colours.bold) : fit(line),
  );
  const news = notice === undefined ? paintEvents(view, width) : fit(notice).map(colours.yellow);
  const keys = fit(help).map(colours.dim);
  const legend = paintLegend(guide, width);
  const roomOver = (lines: readonly string[]): number => height - 1 - above.length - lines.length;

  // As the window shrinks the figures share lines, then the board scrolls, and then the legend goes.
  const roomy = [...paintInfo(view, width), ...news, ...legend, ...keys];
  const status = [...paintInfo(view, width, true), ...news];
  const tight = [...status, ...legend, ...keys];
  const below =
    roomOver(roomy) >= view.rows.length
      ? roomy
      : roomOver(tight) >= Math.min(FEWEST_ROWS, view.rows.length)
        ? tight
        : [...status, ...keys];
  const room = Math.max(3, roomOver(below));
  const from = (focus: number, size: number, shown: number): number =>
    Math.max(0, Math.min(focus - Math.floor(shown / 2), size - shown));
  const top = from(view.player.row, view.rows.length, room);
  const left = from(view.player.col, view.rows[0]?.length ?? 0, width);
  const board = paintBoard(view, guide, left, width).slice(top, top + room);
  return [...above, ...board, ...below];
}
