import { findTiles, widthOf, type Rows } from '../../engine/grid.js';
import type { Finding, LevelFormat } from '../../engine/level.js';
import { extras, requireOne } from '../../levels/findings.js';

export const TILE = {
  wall: '#',
  floor: ' ',
  start: 'E',
  wombat: 'W',
  player: 'P',
  key: 'K',
  door: 'D',
  teleport: 'T',
  apple: 'A',
  ladder: 'L',
  exit: 'X',
} as const;

/** `P` marks the start only on a floor that has no `E`. */
export function startTileOf(rows: Rows): string {
  const has = (tile: string): boolean => rows.some((row) => row.includes(tile));
  return !has(TILE.start) && has(TILE.player) ? TILE.player : TILE.start;
}

export const dungeonFormat: LevelFormat = {
  fileStem: 'floor',
  hasFloors: true,
  walls: TILE.wall,
  letters: 'EWPKDTALX',
  aliases: { S: { tile: TILE.wombat, message: '"S" (a swan) is read as a wombat.' } },
  signature: TILE.start,
  checkFloor: (rows, isLast) => [
    ...(rows.some((row) => row.length !== widthOf(rows)) ? [UNEVEN_ROWS] : []),
    ...requireOne(rows, startTileOf(rows), 'start'),
    ...(isLast ? checkWayOut(rows) : checkWayUp(rows)),
    ...(findTiles(rows, TILE.wombat).length === 0 ? [NO_WOMBAT] : []),
  ],
  checkHandout: (rows) => [
    ...requireOne(rows, TILE.start, 'start'),
    ...extras(rows, TILE.wombat, 'wombat'),
    ...extras(rows, TILE.ladder, 'ladder'),
    ...extras(rows, TILE.exit, 'exit'),
    ...(findTiles(rows, TILE.exit).length > 0 ? findTiles(rows, TILE.ladder) : []).map(
      (square) => ({ ...LADDER_BESIDE_EXIT, square }),
    ),
  ],
};

/** Only in a hand-made level, since the reader pads short rows. Random squares are counted by the width. */
const UNEVEN_ROWS: Finding = {
  severity: 'error',
  code: 'uneven-rows',
  message: 'Its rows differ in length.',
  preventsStart: true,
};

const LADDER_BESIDE_EXIT: Finding = {
  severity: 'error',
  code: 'extra-ladder',
  message: 'The last floor has a ladder, which leads nowhere.',
  fix: 'Replace it with a blank.',
};

const NO_WOMBAT: Finding = {
  severity: 'warning',
  code: 'no-wombat',
  message: 'This floor has no wombat, so it starts with none.',
  fix: 'Put a "W" on a blank square.',
};

function checkWayUp(rows: Rows): Finding[] {
  const findings = findTiles(rows, TILE.exit).map((square): Finding => ({
    severity: 'error',
    code: 'early-exit',
    message: 'Only the last floor may have an exit.',
    fix: 'Replace this "X" with a ladder, "L".',
    square,
  }));
  if (findTiles(rows, TILE.ladder).length > 0) return findings;
  const message = 'There is no ladder to the next floor.';
  return [
    ...findings,
    { severity: 'error', code: 'no-ladder', message, fix: 'Put an "L" on a blank square.' },
  ];
}

function checkWayOut(rows: Rows): Finding[] {
  if (findTiles(rows, TILE.exit).length > 0) return [];
  const [square] = findTiles(rows, TILE.ladder);
  if (!square) {
    const message = 'The last floor has no exit and no ladder.';
    return [{ severity: 'error', code: 'no-exit', message, fix: 'Put an "X" on a blank square.' }];
  }
  const message = 'The last floor has a ladder and no exit, so the ladder is the exit.';
  const fix = 'Replace this "L" with "X", or add the next floor.';
  return [{ severity: 'warning', code: 'ladder-as-exit', message, fix, square }];
}
