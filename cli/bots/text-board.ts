import type { GameView } from '@mazecast/shared/engine/scene';
import { distance } from '@mazecast/shared/referee/judge';

/** A board as words and numbers. Floor is a dot, so that `Scanner.next` and `cin >>` take a row whole. */
export function textBoard({ rows, player, goals, floor, inventory, legal }: GameView): string {
  const [goal = player] = goals.toSorted((a, b) => distance(a, player) - distance(b, player));
  const [carried = 0] = Object.values(inventory);
  return [
    rows.length,
    ...rows.map((row) => row.replaceAll(' ', '.')),
    `${player.row} ${player.col} ${goal.row} ${goal.col}`,
    `${floor} ${carried}`,
    legal.join(''),
  ].join('\n');
}
