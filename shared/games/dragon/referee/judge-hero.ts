import { findTiles, formatSquare, sameSquare, tileAt, withTiles } from '../../../engine/grid.js';
import type { Rows, Square } from '../../../engine/grid.js';
import { fault, type Ruling } from '../../../referee/judge.js';
import { DRAGON, EXIT, HERO, HERO_WITH_PRINCESS, isWall, PRINCESS } from '../format.js';
import { HEROES, type MazeTurn } from './belief.js';
import { variant } from './variants.js';

/** Keys that are mixed up can send the hero anywhere. */
const MOVES = ['hero-moves'];

export function judgeHero(turn: MazeTurn, rows: Rows): void {
  const { before, next, move, rulings } = turn;
  const expected = turn.isRefused ? before.player : move.target;
  const drawn = findTiles(rows, HEROES);
  const hero =
    drawn.find((each) => sameSquare(each, move.target)) ??
    drawn.find((each) => !sameSquare(each, before.player)) ??
    drawn[0];
  if (!hero) {
    moveHero(turn, expected);
    const ruling = turn.seen.isOver ? undefined : whyHidden(turn, rows, expected);
    if (ruling) rulings.push(ruling);
    return;
  }
  if (drawn.length > 1)
    rulings.push(
      fault(
        'maze-shown',
        'The hero is drawn more than once.',
        drawn.find((each) => each !== hero),
      ),
    );
  const misplaced = sameSquare(hero, expected) ? undefined : whyElsewhere(turn, hero);
  if (misplaced) rulings.push(misplaced);
  // A program that has taken the key for a move gives the dragon its turn.
  if (!sameSquare(hero, before.player)) turn.isRefused = false;
  moveHero(turn, hero);

  next.letter = tileAt(rows, hero) ?? HERO;
  const isWrong = next.letter !== (next.rescued ? HERO_WITH_PRINCESS : HERO);
  if (
    !isWrong ||
    turn.seen.isOver ||
    (next.letter === before.letter && next.rescued === before.rescued)
  )
    return;
  rulings.push(
    next.rescued
      ? fault('rescue', 'The hero has the princess, but he is drawn as "h", and not as "H".', hero)
      : fault(
          'rescue',
          'The hero is drawn as "H" before he has reached the princess.',
          hero,
          MOVES,
        ),
  );
}

/** The variant, if any, that refusing this key would show. Undefined if no fair reading allows it. */
export function rightToRefuse(turn: MazeTurn): [] | [Ruling] | undefined {
  const { move, before } = turn;
  if (move.isRefused) return undefined;
  if (sameSquare(move.target, turn.dragon)) return [];
  if (move.isCapital) return [variant('capitals-refused')];
  return move.ahead === EXIT && !before.rescued ? [variant('exit-refused')] : undefined;
}

function whyHidden(turn: MazeTurn, rows: Rows, expected: Square): Ruling | undefined {
  const [cover, at] = [tileAt(rows, expected), formatSquare(expected)];
  if (cover === EXIT || sameSquare(expected, turn.dragon)) return undefined;
  if (cover === DRAGON)
    return fault('dragon-walls', `The dragon walked onto the hero at ${at}.`, expected);
  if (cover === PRINCESS)
    return fault(
      'rescue',
      `The princess is still drawn at ${at}, where the hero has reached her.`,
      expected,
    );
  if (isWall(turn.move.ahead))
    return fault('hero-walls', 'The hero vanished when he was sent into a wall.', turn.move.target);
  return fault('maze-shown', `The hero is not drawn. He should be at ${at}.`, expected);
}

function whyElsewhere(turn: MazeTurn, hero: Square): Ruling | undefined {
  const { before, move } = turn;
  const { key } = turn.seen;
  const [from, to, aim] = [
    formatSquare(before.player),
    formatSquare(hero),
    formatSquare(move.target),
  ];
  if (key === undefined)
    return fault('maze-shown', `The hero starts at ${to}, and the file has him at ${from}.`, hero);
  if (before.ifIgnored)
    return {
      ...fault(
        'hero-moves',
        `The hero did not move from ${formatSquare(before.ifIgnored)}.`,
        before.ifIgnored,
      ),
      isLate: true,
    };
  if (!move.isKnown)
    return fault(
      'refused-key',
      `The unknown key "${key}" moved the hero from ${from} to ${to}.`,
      hero,
    );
  if (isWall(move.ahead) && sameSquare(hero, move.target))
    return fault('hero-walls', `The hero walked into the wall at ${to}.`, hero);
  if (isWall(move.ahead))
    return fault(
      'hero-walls',
      `The wall at ${aim} should have stopped the hero, but he went to ${to}.`,
      hero,
      MOVES,
    );
  if (!sameSquare(hero, before.player))
    return fault(
      'hero-moves',
      `The key "${key}" took the hero from ${from} to ${to}. He should be at ${aim}.`,
      hero,
    );
  const excuse = rightToRefuse(turn);
  turn.isRefused = excuse !== undefined;
  if (excuse) return excuse[0];
  const rule = move.ahead === PRINCESS ? 'rescue' : move.ahead === EXIT ? 'win' : 'hero-moves';
  return fault(
    rule,
    `The key "${key}" did not move the hero from ${from} to ${aim}.`,
    move.target,
    MOVES,
  );
}

export function moveHero(turn: MazeTurn, hero: Square): void {
  const { next } = turn;
  next.player = hero;
  if (tileAt(next.terrain, hero) !== PRINCESS) return;
  next.rescued = true;
  next.terrain = withTiles(next.terrain, [hero], ' ');
}
