import { DIRECTIONS, findTiles, formatSquare, sameSquare, tileAt } from '../../../engine/grid.js';
import type { Rows } from '../../../engine/grid.js';
import { distance, fault, openWays, span } from '../../../referee/judge.js';
import { DRAGON, EXIT, isWall, PRINCESS } from '../format.js';
import type { MazeTurn } from './belief.js';

export function judgeDragon(turn: MazeTurn, rows: Rows): void {
  const { before, next, rulings } = turn;
  const drawn = findTiles(rows, DRAGON);
  const dragon = drawn.find((each) => !sameSquare(each, turn.dragon)) ?? drawn[0];
  const from = formatSquare(turn.dragon);
  if (!dragon) {
    next.unseenTurns++;
    if (turn.seen.isOver || before.unseenTurns > 0 || sameSquare(next.player, turn.dragon)) return;
    const isHemmedIn =
      distance(next.player, turn.dragon) === 1 ||
      openWays(next.terrain, turn.dragon).length < DIRECTIONS.length;
    return void rulings.push(
      isHemmedIn && turn.seen.key !== undefined
        ? fault(
            'dragon-walls',
            `The dragon vanished from ${from}, as if behind a wall or a piece next to it.`,
            turn.dragon,
            ['maze-shown'],
          )
        : fault('maze-shown', `The dragon is not drawn. It was at ${from}.`, turn.dragon),
    );
  }
  Object.assign(next, {
    monsters: [dragon],
    unseenTurns: Number(drawn.length > 1),
    unseenRefusals: 0,
  });
  if (drawn.length > 1)
    return void rulings.push(
      fault('maze-shown', 'The dragon is drawn more than once.', turn.dragon),
    );

  const [to, gone] = [formatSquare(dragon), distance(dragon, turn.dragon)];
  const reach = before.unseenTurns + Number(!turn.isRefused);
  if (gone > reach && gone <= reach + before.unseenRefusals + Number(turn.isRefused)) {
    const message = turn.isRefused
      ? `The key "${turn.seen.key ?? ''}" should be refused, and nothing should move, but the dragon went from ${from} to ${to}.`
      : `The dragon went from ${from} to ${to} in one turn, as if it had also moved on the refused key before.`;
    rulings.push(
      fault('refused-key', message, dragon, turn.isRefused ? undefined : ['dragon-steps']),
    );
  } else if (gone > reach) {
    const how = span(dragon, turn.dragon) === 1 ? 'diagonally' : `${gone} squares`;
    rulings.push(
      fault(
        turn.isRefused ? 'refused-key' : 'dragon-steps',
        `The dragon moved ${how} in one turn, from ${from} to ${to}.`,
        dragon,
      ),
    );
  }
  const under = tileAt(next.terrain, dragon);
  const what =
    under === PRINCESS ? 'onto the princess' : under === EXIT ? 'onto the exit' : 'into the wall';
  if (gone > 0 && (isWall(under) || under === PRINCESS || under === EXIT))
    rulings.push(fault('dragon-walls', `The dragon walked ${what} at ${to}.`, dragon));
}
