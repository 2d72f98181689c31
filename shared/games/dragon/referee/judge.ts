import { required } from '../../../basics/result.js';
import {
  DIRECTIONS,
  directionOf,
  findTiles,
  formatSquare,
  neighbour,
  sameSquare,
  tileAt,
  withTiles,
} from '../../../engine/grid.js';
import type { Rows, Square } from '../../../engine/grid.js';
import { QUIT_COMMAND } from '../../../engine/guide.js';
import { describeTile, differences, distance, fault, span } from '../../../referee/judge.js';
import type { Belief, Judge, Judged, Ruling, SeenTurn } from '../../../referee/judge.js';
import { DRAGON, EXIT, HERO, HERO_WITH_PRINCESS, isWall, PRINCESS } from '../format.js';
import { WAIT_KEY } from '../rules.js';
import { variant } from './variants.js';

/** Its terrain has the princess, until she is rescued. */
export interface MazeBelief extends Belief {
  readonly monsters: readonly [Square];
  readonly rescued: boolean;
  /** How the hero was last drawn. */
  readonly letter: string;
  /** Since the dragon was last seen: the turns that it has had, and the keys that should have given it none. */
  readonly unseenTurns: number;
  readonly unseenRefusals: number;
  /** Where the hero is if his last move, which no board has shown, was ignored. */
  readonly ifIgnored?: Square | undefined;
  /** The game should have ended. This holds if the next turn shows that it goes on. */
  readonly owed?: Ruling | undefined;
}

type Writable<Type> = { -readonly [Field in keyof Type]: Type[Field] };

const HEROES = HERO + HERO_WITH_PRINCESS;
/** A dragon that cheats may have come nearer than the judge can know. */
const DRAGON_CHEATS = ['dragon-walls', 'dragon-steps'];

export const mazeJudge: Judge<MazeBelief> = {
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
  turn: (state, seen) => new MazeTurn(state, seen).judge(),
  ruleAtStake(state, key) {
    const { isKnown, ahead } = meaningOf(state, key);
    if (!isKnown) return 'refused-key';
    if (isWall(ahead)) return 'hero-walls';
    if (ahead === PRINCESS || ahead === EXIT) return ahead === EXIT ? 'win' : 'rescue';
    return distance(state.player, state.monsters[0]) <= 3 ? 'dragon-kills' : 'maze-shown';
  },
};

function meaningOf({ terrain, player }: MazeBelief, typed: string | undefined) {
  const key = typed?.toLowerCase();
  const direction = directionOf(key ?? '');
  const target = direction ? neighbour(player, direction) : player;
  const isKnown = key === undefined || key === WAIT_KEY || direction !== undefined;
  const ahead = direction ? tileAt(terrain, target) : ' ';
  return {
    target,
    ahead,
    isKnown,
    isCapital: isKnown && key !== typed,
    isRefused: !isKnown || isWall(ahead),
  };
}

/** Judges one turn, piece by piece. */
class MazeTurn {
  private readonly next: Writable<MazeBelief>;
  private readonly rulings: Ruling[] = [];
  private readonly move;
  private readonly dragon: Square;
  /** Also set once the program is seen to refuse a key that it may refuse. */
  private isRefused: boolean;

  constructor(
    private readonly before: MazeBelief,
    private readonly seen: SeenTurn,
  ) {
    this.next = { ...before, owed: undefined, ifIgnored: undefined };
    this.move = meaningOf(before, seen.key);
    [this.dragon] = before.monsters;
    this.isRefused = this.move.isRefused;
  }

  judge(): Judged<MazeBelief> {
    const { before, seen, move } = this;
    const { key, rows, isOver } = seen;
    if (key?.toLowerCase() === QUIT_COMMAND.key && isOver) return { state: before, rulings: [] };
    if (before.owed) {
      // A program may wait for a last key before it leaves, or ask about another game.
      const goesOn =
        rows &&
        HEROES.includes(tileAt(rows, move.target) ?? ' ') &&
        (!sameSquare(move.target, before.player) || tileAt(rows, this.dragon) !== DRAGON);
      if (!goesOn) return { state: before, rulings: [] };
      this.rulings.push({ ...before.owed, isLate: true });
    }
    if (rows) {
      this.judgeHero(rows);
      this.judgeDragon(rows);
      if (!isOver) this.judgeTerrain(rows);
    } else this.judgeNoBoard();
    this.judgeEnding();
    return { state: this.next, rulings: this.rulings };
  }

  private judgeNoBoard(): void {
    const { before, next, move, rulings } = this;
    const { key, isOver } = this.seen;
    if (key === undefined) return void rulings.push(variant('no-first-board'));
    const excuse = isOver ? undefined : this.rightToRefuse();
    if (!isOver && (this.isRefused || excuse)) {
      rulings.push(variant('no-board-after-refusal'), ...(excuse ?? []));
      next.unseenRefusals++;
      return;
    }
    if (!this.isRefused) this.moveHero(move.target);
    if (isOver || this.hasWon) return void rulings.push(variant('no-last-board'));
    rulings.push(
      fault('maze-shown', `No board was drawn after the key "${key}".`, undefined, ['hero-moves']),
    );
    next.unseenTurns++;
    next.ifIgnored = before.player;
  }

  /** The variants that refusing this key would show, if a fair reading allows it. */
  private rightToRefuse(): Ruling[] | undefined {
    const { move, before } = this;
    if (move.isRefused) return undefined;
    if (sameSquare(move.target, this.dragon)) return [];
    if (move.isCapital) return [variant('capitals-refused')];
    return move.ahead === EXIT && !before.rescued ? [variant('exit-refused')] : undefined;
  }

  private judgeHero(rows: Rows): void {
    const { before, next, move, rulings } = this;
    const expected = this.isRefused ? before.player : move.target;
    const drawn = findTiles(rows, HEROES);
    const hero =
      drawn.find((each) => sameSquare(each, move.target)) ??
      drawn.find((each) => !sameSquare(each, before.player)) ??
      drawn[0];
    if (!hero) {
      this.moveHero(expected);
      return void (this.seen.isOver || rulings.push(...this.whyHidden(rows, expected)));
    }
    if (drawn.length > 1)
      rulings.push(
        fault(
          'maze-shown',
          'The hero is drawn more than once.',
          drawn.find((each) => each !== hero),
        ),
      );
    if (!sameSquare(hero, expected)) rulings.push(...this.whyElsewhere(hero));
    this.moveHero(hero);

    next.letter = tileAt(rows, hero) ?? HERO;
    const isWrong = next.letter !== (next.rescued ? HERO_WITH_PRINCESS : HERO);
    if (
      !isWrong ||
      this.seen.isOver ||
      (next.letter === before.letter && next.rescued === before.rescued)
    )
      return;
    const message = next.rescued
      ? 'The hero has the princess, but he is drawn as "h", and not as "H".'
      : 'The hero is drawn as "H" before he has reached the princess.';
    rulings.push(fault('rescue', message, hero));
  }

  private whyHidden(rows: Rows, expected: Square): Ruling[] {
    const [cover, at] = [tileAt(rows, expected), formatSquare(expected)];
    if (cover === EXIT || sameSquare(expected, this.dragon)) return [];
    if (cover === DRAGON)
      return [fault('dragon-walls', `The dragon walked onto the hero at ${at}.`, expected)];
    if (cover === PRINCESS)
      return [
        fault(
          'rescue',
          `The princess is still drawn at ${at}, where the hero has reached her.`,
          expected,
        ),
      ];
    if (isWall(this.move.ahead))
      return [
        fault('hero-walls', 'The hero vanished when he was sent into a wall.', this.move.target),
      ];
    return [fault('maze-shown', `The hero is not drawn. He should be at ${at}.`, expected)];
  }

  private whyElsewhere(hero: Square): Ruling[] {
    const { before, move } = this;
    const { key } = this.seen;
    const [from, to, aim] = [
      formatSquare(before.player),
      formatSquare(hero),
      formatSquare(move.target),
    ];
    if (key === undefined)
      return [
        fault('maze-shown', `The hero starts at ${to}, and the file has him at ${from}.`, hero),
      ];
    if (before.ifIgnored)
      return [
        {
          ...fault(
            'hero-moves',
            `The hero did not move from ${formatSquare(before.ifIgnored)}.`,
            before.ifIgnored,
          ),
          isLate: true,
        },
      ];
    if (!move.isKnown)
      return [
        fault(
          'refused-key',
          `The unknown key "${key}" moved the hero from ${from} to ${to}.`,
          hero,
        ),
      ];
    if (isWall(move.ahead) && isWall(tileAt(before.terrain, hero)))
      return [fault('hero-walls', `The hero walked into the wall at ${to}.`, hero)];
    if (isWall(move.ahead))
      return [
        fault(
          'hero-walls',
          `The wall at ${aim} should have stopped the hero, but he went to ${to}.`,
          hero,
        ),
      ];
    if (!sameSquare(hero, before.player))
      return [
        fault(
          'hero-moves',
          `The key "${key}" took the hero from ${from} to ${to}. He should be at ${aim}.`,
          hero,
        ),
      ];
    const excuse = this.rightToRefuse();
    this.isRefused = excuse !== undefined;
    const rule = move.ahead === PRINCESS ? 'rescue' : move.ahead === EXIT ? 'win' : 'hero-moves';
    return (
      excuse ?? [
        fault(rule, `The key "${key}" did not move the hero from ${from} to ${aim}.`, move.target),
      ]
    );
  }

  private moveHero(hero: Square): void {
    const { next } = this;
    next.player = hero;
    if (tileAt(next.terrain, hero) !== PRINCESS) return;
    next.rescued = true;
    next.terrain = withTiles(next.terrain, [hero], ' ');
  }

  private judgeDragon(rows: Rows): void {
    const { before, next, rulings } = this;
    const drawn = findTiles(rows, DRAGON);
    const dragon = drawn.find((each) => !sameSquare(each, this.dragon)) ?? drawn[0];
    const from = formatSquare(this.dragon);
    if (!dragon) {
      next.unseenTurns++;
      if (this.seen.isOver || before.unseenTurns > 0 || sameSquare(next.player, this.dragon))
        return;
      const isHemmedIn =
        distance(next.player, this.dragon) === 1 ||
        DIRECTIONS.some((way) => tileAt(next.terrain, neighbour(this.dragon, way)) !== ' ');
      return void rulings.push(
        isHemmedIn && this.seen.key !== undefined
          ? fault(
              'dragon-walls',
              `The dragon vanished from ${from}, as if behind a wall or a piece next to it.`,
              this.dragon,
              ['maze-shown'],
            )
          : fault('maze-shown', `The dragon is not drawn. It was at ${from}.`, this.dragon),
      );
    }
    Object.assign(next, { monsters: [dragon], unseenTurns: 0, unseenRefusals: 0 });
    if (drawn.length > 1)
      return void rulings.push(
        fault('maze-shown', 'The dragon is drawn more than once.', this.dragon),
      );

    const [to, gone] = [formatSquare(dragon), distance(dragon, this.dragon)];
    const reach = before.unseenTurns + Number(!this.isRefused);
    if (gone > reach && gone <= reach + before.unseenRefusals + Number(this.isRefused)) {
      const message = this.isRefused
        ? `The key "${this.seen.key ?? ''}" should be refused, and nothing should move, but the dragon went from ${from} to ${to}.`
        : `The dragon went from ${from} to ${to} in one turn, so it also moved on the refused key before.`;
      rulings.push(
        fault('refused-key', message, dragon, this.isRefused ? undefined : ['dragon-steps']),
      );
    } else if (gone > reach) {
      const how = span(dragon, this.dragon) === 1 ? 'diagonally' : `${gone} squares`;
      rulings.push(
        fault(
          this.isRefused ? 'refused-key' : 'dragon-steps',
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

  private judgeTerrain(rows: Rows): void {
    const { next } = this;
    const wrong = differences(next.terrain, rows, HEROES + DRAGON).filter(
      (square) => !sameSquare(square, next.player),
    );
    if (wrong[0]) this.rulings.push(this.whyChanged(wrong[0], tileAt(rows, wrong[0])));
    for (const square of wrong)
      next.terrain = withTiles(next.terrain, [square], tileAt(rows, square) ?? ' ');
  }

  private whyChanged(square: Square, drawn: string | undefined): Ruling {
    const [tile, at] = [tileAt(this.next.terrain, square), formatSquare(square)];
    const isFirst = this.seen.key === undefined;
    if (!isFirst && drawn === PRINCESS)
      return fault('rescue', `The princess is back at ${at} after her rescue.`, square);
    if (!isFirst && tile !== ' ' && sameSquare(square, this.dragon))
      return fault('dragon-walls', `The dragon erased the ${describeTile(tile)} at ${at}.`, square);
    if (tile === EXIT && sameSquare(square, this.before.player)) return variant('exit-erased');
    if (!isFirst && tile === PRINCESS)
      return fault('rescue', `The princess left ${at} before the hero had reached her.`, square);
    return fault(
      'maze-shown',
      `The square ${at} shows ${describeTile(drawn)}, and should show ${describeTile(tile)}.`,
      square,
    );
  }

  private get hasWon(): boolean {
    return this.next.rescued && tileAt(this.next.terrain, this.next.player) === EXIT;
  }

  private judgeEnding(): void {
    const { next, seen } = this;
    const [hero, [dragon]] = [next.player, next.monsters];
    if (seen.isOver)
      return void (this.hasWon || seen.key === undefined || this.rulings.push(...this.whyOver()));
    if (this.hasWon)
      next.owed = fault(
        'win',
        `The hero reached the exit at ${formatSquare(hero)} with the princess, and the game went on.`,
        hero,
      );
    else if (
      seen.rows &&
      seen.key !== undefined &&
      !this.isRefused &&
      next.unseenTurns === 0 &&
      distance(hero, dragon) === 1
    )
      next.owed = fault(
        'dragon-kills',
        `The dragon ended its move at ${formatSquare(dragon)}, next to the hero, and the game went on.`,
        dragon,
      );
  }

  private whyOver(): Ruling[] {
    const { before, next, move } = this;
    const hero = next.player;
    const isSeen = this.seen.rows !== undefined && next.unseenTurns === 0;
    const steps = DIRECTIONS.map((way) => neighbour(this.dragon, way)).filter(
      (square) => !isWall(tileAt(next.terrain, square)),
    );
    const places = isSeen ? next.monsters : [this.dragon, ...steps];
    if (places.some((place) => distance(place, hero) <= 1) || before.unseenTurns > 0) return [];
    if (distance(this.dragon, hero) <= 1) return [variant('checked-before')];
    if ([...places, this.dragon].some((place) => span(place, hero) === 1))
      return [variant('corners')];
    if (tileAt(next.terrain, hero) === EXIT) return [variant('exit-ends')];
    if (move.isRefused)
      return [
        fault(
          'refused-key',
          `The game ended on the key "${this.seen.key ?? ''}". The player should be asked again.`,
          hero,
        ),
      ];
    if (move.ahead === PRINCESS)
      return [fault('rescue', 'The game ended when the hero reached the princess.', hero)];
    const message = `The game ended with the hero at ${formatSquare(hero)}, though the dragon was not next to him. It was last seen at ${formatSquare(next.monsters[0])}.`;
    return [fault('dragon-kills', message, next.monsters[0], DRAGON_CHEATS)];
  }
}
