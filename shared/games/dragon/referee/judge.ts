import { required } from '../../../basics/result.js';
import {
  findTiles,
  formatSquare,
  neighbours,
  sameSquare,
  tileAt,
  withTiles,
  type Rows,
  type Square,
} from '../../../engine/grid.js';
import { QUIT_COMMAND } from '../../../engine/guide.js';
import { describeTile, differences, distance, fault, isBy, span } from '../../../referee/judge.js';
import type { Judge, Judged, Ruling } from '../../../referee/judge.js';
import { DRAGON, EXIT, HERO, isWall, PRINCESS } from '../format.js';
import { beginTurn, HEROES, meaningOf, type MazeBelief, type MazeTurn } from './belief.js';
import { judgeDragon } from './judge-dragon.js';
import { judgeHero, moveHero, rightToRefuse } from './judge-hero.js';
import { variant } from './variants.js';

/** A dragon that cheats may have come nearer than the judge can know. */
const DRAGON_CHEATS = ['dragon-walls', 'dragon-steps'];

export const mazeJudge: Judge<MazeBelief> = {
  canBeLost: true,
  isWon,
  start({ floors }) {
    const rows = required(floors[0], 'a maze');
    const find = (tile: string): Square => required(findTiles(rows, tile)[0], `a "${tile}"`);
    const [player, dragon] = [find(HERO), find(DRAGON)];
    const terrain = withTiles(rows, [player, dragon], ' ');
    return {
      terrain,
      player,
      monsters: [dragon],
      rescued: false,
      letter: HERO,
      unseenTurns: 0,
      unseenRefusals: 0,
    };
  },
  turn: (state, seen) => judgeTurn(beginTurn(state, seen)),
  doubt: (state) => ({
    ...state,
    rescued: findTiles(state.terrain, PRINCESS).length === 0,
    owed: undefined,
    ifIgnored: undefined,
  }),
  ruleAtStake(state, key) {
    const { isKnown, ahead } = meaningOf(state, key);
    if (!isKnown) return 'refused-key';
    if (isWall(ahead)) return 'hero-walls';
    if (ahead === PRINCESS || ahead === EXIT) return ahead === EXIT ? 'win' : 'rescue';
    if (distance(state.player, state.monsters[0]) <= 3) return 'dragon-kills';
    return state.rescued ? 'rescue' : 'maze-shown';
  },
};

function judgeTurn(turn: MazeTurn): Judged<MazeBelief> {
  const { before, seen, move } = turn;
  const { key, rows, isOver } = seen;
  if (key?.toLowerCase() === QUIT_COMMAND.key && isOver) return { state: before, rulings: [] };
  if (before.owed) {
    // A program may wait for a last key before it leaves, or ask about another game.
    const goesOn =
      rows &&
      HEROES.includes(tileAt(rows, move.target) ?? ' ') &&
      (!sameSquare(move.target, before.player) || tileAt(rows, turn.dragon) !== DRAGON);
    if (!goesOn) return { state: before, rulings: [] };
    turn.rulings.push({ ...before.owed, isLate: true });
  }
  if (rows) {
    judgeHero(turn, rows);
    judgeDragon(turn, rows);
    if (!isOver) judgeTerrain(turn, rows);
  } else judgeNoBoard(turn);
  judgeEnding(turn);
  return { state: turn.next, rulings: turn.rulings };
}

function judgeNoBoard(turn: MazeTurn): void {
  const { before, next, move, rulings } = turn;
  const { key, isOver } = turn.seen;
  if (key === undefined) return void rulings.push(variant('no-first-board'));
  const excuse = isOver ? undefined : rightToRefuse(turn);
  if (!isOver && (turn.isRefused || excuse)) {
    rulings.push(variant('no-board-after-refusal'), ...(excuse ?? []));
    next.unseenRefusals++;
    return;
  }
  if (!turn.isRefused) moveHero(turn, move.target);
  if (isOver || isWon(turn.next)) return void rulings.push(variant('no-last-board'));
  rulings.push(
    fault('maze-shown', `No board was drawn after the key "${key}".`, undefined, ['hero-moves']),
  );
  next.unseenTurns++;
  next.ifIgnored = before.player;
}

function judgeTerrain(turn: MazeTurn, rows: Rows): void {
  const { next } = turn;
  const wrong = differences(next.terrain, rows, HEROES + DRAGON).filter(
    (square) => !sameSquare(square, next.player),
  );
  if (wrong[0]) turn.rulings.push(whyChanged(turn, wrong[0], tileAt(rows, wrong[0])));
  for (const square of wrong)
    next.terrain = withTiles(next.terrain, [square], tileAt(rows, square) ?? ' ');
}

function whyChanged(turn: MazeTurn, square: Square, drawn: string | undefined): Ruling {
  const [tile, at] = [tileAt(turn.next.terrain, square), formatSquare(square)];
  const isFirst = turn.seen.key === undefined;
  if (!isFirst && drawn === PRINCESS)
    return fault('rescue', `The princess is back at ${at} after her rescue.`, square);
  if (!isFirst && tile !== ' ' && sameSquare(square, turn.dragon))
    return fault('dragon-walls', `The dragon erased the ${describeTile(tile)} at ${at}.`, square);
  if (tile === EXIT && sameSquare(square, turn.before.player)) {
    turn.next.erasedExit = square;
    return variant('exit-erased');
  }
  if (!isFirst && tile === PRINCESS)
    return fault('rescue', `The princess left ${at} before the hero had reached her.`, square, [
      'hero-moves',
    ]);
  return fault(
    'maze-shown',
    `The square ${at} shows ${describeTile(drawn)}, and should show ${describeTile(tile)}.`,
    square,
  );
}

function isOnExit({ terrain, player, erasedExit }: MazeBelief): boolean {
  return tileAt(terrain, player) === EXIT || (!!erasedExit && sameSquare(player, erasedExit));
}

function isWon(state: MazeBelief): boolean {
  return state.rescued && isOnExit(state);
}

function judgeEnding(turn: MazeTurn): void {
  const { next, seen } = turn;
  const [hero, [dragon]] = [next.player, next.monsters];
  if (seen.isOver) {
    if (!isWon(turn.next) && seen.key !== undefined) turn.rulings.push(...whyOver(turn));
    return;
  }
  if (isWon(turn.next))
    next.owed = fault(
      'win',
      next.erasedExit
        ? `The exit at ${formatSquare(hero)} was erased when the hero walked over it. He came back with the princess, and the game went on.`
        : `The hero reached the exit at ${formatSquare(hero)} with the princess, and the game went on.`,
      hero,
      next.letter === HERO || !seen.rows ? ['rescue'] : [],
    );
  else if (
    seen.rows &&
    seen.key !== undefined &&
    !turn.isRefused &&
    next.unseenTurns === 0 &&
    distance(hero, dragon) === 1
  )
    next.owed = fault(
      'dragon-kills',
      `The dragon ended its move at ${formatSquare(dragon)}, next to the hero, and the game went on.`,
      dragon,
    );
}

function whyOver(turn: MazeTurn): Ruling[] {
  const { before, next, move } = turn;
  const hero = next.player;
  const isSeen = turn.seen.rows !== undefined && next.unseenTurns === 0;
  const steps = neighbours(turn.dragon).filter((square) => !isWall(tileAt(next.terrain, square)));
  // The last board may have been drawn before the dragon's move.
  const hasStepped = isSeen && !sameSquare(next.monsters[0], turn.dragon);
  const places = hasStepped ? next.monsters : [turn.dragon, ...steps];
  if (isBy(places, hero) || before.unseenTurns > 0) return [];
  const wasNext = distance(turn.dragon, hero) <= 1;
  // A dragon that has gone from the hero's side to his corner may have killed from either.
  if (isBy(places, hero, span)) return wasNext ? [] : [variant('corners')];
  if (wasNext) return [variant('checked-before')];
  if (span(turn.dragon, hero) === 1) return [variant('corners')];
  if (isOnExit(next)) return [variant('exit-ends')];
  if (move.isRefused)
    return [
      fault(
        'refused-key',
        `The game ended on the key "${turn.seen.key ?? ''}". The player should be asked again.`,
        hero,
      ),
    ];
  if (move.ahead === PRINCESS)
    return [fault('rescue', 'The game ended when the hero reached the princess.', hero)];
  const message = `The game ended with the hero at ${formatSquare(hero)}, though the dragon was not next to him. It was last seen at ${formatSquare(next.monsters[0])}.`;
  const unless = hasStepped ? [] : [...DRAGON_CHEATS, ...(isSeen ? [] : ['hero-moves'])];
  return [fault('dragon-kills', message, next.monsters[0], unless)];
}
