import type { Board } from '@mazecast/client';
import { diffBoards } from '../testing/boards.js';
import type { Step } from './format.js';

/** Every way in which the board is not as the step expects, or undefined if there is none. */
export function compare(step: Step, board: Board): string | undefined {
  const { board: drawing, status, turn, player, inventory = {}, legal, info = [], events } = step;
  const happened = board.events.map(({ type }) => type);
  const faults = [
    status !== undefined &&
      status !== board.status &&
      `Expected the status ${status}, but it is ${board.status}.`,
    turn !== undefined &&
      turn !== board.turn &&
      `Expected turn ${turn}, but it is turn ${board.turn}.`,
    player !== undefined &&
      placeOf(player) !== placeOf(board.player) &&
      `Expected the player at ${placeOf(player)}, but the player is at ${placeOf(board.player)}.`,
    ...Object.entries(inventory).map(([item, count]) => compareItem(item, count, board)),
    legal !== undefined &&
      keySet(legal) !== keySet(board.legal) &&
      `Expected the legal keys [${keySet(legal)}], but they are [${keySet(board.legal)}].`,
    events !== undefined &&
      events.join() !== happened.join() &&
      `Expected the events [${events.join(', ')}], but got [${happened.join(', ')}].`,
    ...info.map(
      (text) =>
        !board.info.includes(text) &&
        `Expected the line "${text}" among: ${board.info.join(' | ')}`,
    ),
    drawing !== undefined && diffBoards(board.rows, drawing),
  ].filter(Boolean);
  return faults.length > 0 ? faults.join('\n') : undefined;
}

/** A misspelt item fails even where none of it is expected. */
function compareItem(item: string, count: number, { inventory }: Board): string | false {
  if (!Object.hasOwn(inventory, item))
    return `The inventory has no "${item}". It counts: ${Object.keys(inventory).join(', ')}.`;
  const held = inventory[item] ?? 0;
  return held !== count && `Expected ${item}: ${count} in the inventory, but it has ${held}.`;
}

function placeOf({ row, col }: Board['player']): string {
  return `row ${row}, col ${col}`;
}

function keySet(keys: readonly string[]): string {
  return [...new Set(keys)].sort().join(', ');
}
