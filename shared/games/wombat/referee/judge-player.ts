import { counted } from '../../../basics/text.js';
import { findTiles, formatSquare, sameSquare, tileAt, withTiles } from '../../../engine/grid.js';
import type { Rows, Square } from '../../../engine/grid.js';
import { distance, fault, isBy, span, type Ruling } from '../../../referee/judge.js';
import { TILE } from '../format.js';
import { commandOf, misdrawnWombats, mostWombats, ruleOf } from './belief.js';
import type { Command, Draft, DungeonBelief } from './belief.js';
import { variant } from './variants.js';

/** Another term lets the player carry two. */
const APPLES_THAT_MUST_GO = 2;

/** Keys that are mixed up can send the player anywhere. */
const MOVES = ['player-moves'];

/** Judges where a board has the player. It writes what follows from that into `next`. */
export class PlayerJudge {
  readonly rulings: Ruling[] = [];
  /** Set if the player may have been sent back. Programs then also reset their wombats, or the whole floor. */
  isCaught = false;
  private readonly wombats: Square[];

  constructor(
    private readonly before: DungeonBelief,
    private readonly next: Draft,
    private readonly rows: Rows,
  ) {
    this.wombats = findTiles(rows, TILE.wombat);
  }

  judge(command: Command): void {
    const { before, next } = this;
    const drawn = findTiles(this.rows, TILE.player);
    const player =
      drawn.find((each) => sameSquare(each, command.expected)) ??
      drawn.find((each) => !sameSquare(each, before.player)) ??
      drawn[0] ??
      this.guessHidden(command);
    if (drawn.length > 1)
      this.noteFault(
        'floor-shown',
        'The player is drawn more than once.',
        drawn.find((each) => each !== player),
      );
    next.player = player;
    if (!before.isSure) return this.takeUp();

    const fromStart = commandOf(before, before.start, command.typed);
    const mayHideNewcomer = before.wombats < mostWombats(before);
    const isLateCatch =
      (before.isThreatened || mayHideNewcomer) &&
      (sameSquare(player, fromStart.expected) || fromStart.ahead === TILE.teleport);
    if (isLateCatch && !sameSquare(player, command.expected)) {
      if (before.owed && !sameSquare(player, before.start))
        this.rulings.push(variant('shown-late'));
      if (!sameSquare(player, before.start)) return this.sendBack();
    }
    if (before.owed && !isLateCatch && drawn.length > 0 && !sameSquare(player, before.start))
      this.rulings.push({ ...before.owed, isLate: true });
    this.judgeMove(command, player);
  }

  /** A program may draw a wombat or a tile over the player, or draw only the E. */
  private guessHidden({ expected, ahead }: Command): Square {
    const { before, next, rows } = this;
    const mayBeAnywhere = !before.isSure || before.isThreatened || ahead === TILE.teleport;
    const isCovered = tileAt(rows, expected) === TILE.wombat || mayBeAnywhere;
    const mayBeBack = isBy([...this.wombats, ...before.monsters], expected, span);
    const guess = mayBeBack && !isCovered ? before.start : expected;
    if (isCovered || tileAt(rows, guess) === TILE.wombat) next.isSure = false;
    else
      this.rulings.push(
        fault(
          'floor-shown',
          `The player is not drawn, and should be at ${formatSquare(guess)}.`,
          guess,
          before.floor > 0 ? ['ladder'] : [],
        ),
      );
    return guess;
  }

  private judgeMove(command: Command, player: Square): void {
    const { before } = this;
    const { from, target, expected, ahead, typed = '' } = command;
    const [isBack, to] = [sameSquare(player, before.start), formatSquare(player)];
    if (ahead === TILE.teleport) return this.judgeTeleport(target, player);
    if (sameSquare(player, expected))
      return isBack && this.hidesCatch(command) ? this.sendBack() : this.enter(player);
    const excuse = isBack ? this.whyCaught(command) : undefined;
    if (excuse) {
      const detail = `The player went to ${formatSquare(expected)}, and was sent back to E.`;
      this.rulings.push(...excuse.map((ruling) => ({ ...ruling, square: expected, detail })));
      return this.sendBack();
    }
    if (sameSquare(player, from)) return void this.rulings.push(...this.whyStill(command));

    const accuse = (rule: string, message: string, unless?: readonly string[]): void => {
      this.rulings.push(fault(rule, message, player, unless));
      this.takeUp();
    };
    if (before.isArriving && (before.floor > 0 || typed === ''))
      return accuse(
        before.floor > 0 ? 'ladder' : 'floor-shown',
        `On floor ${before.floor + 1} the player is at ${to}, and should have started on the E at ${formatSquare(before.start)}.`,
      );
    if (sameSquare(player, target))
      return ahead === TILE.door
        ? accuse('doors', `The player went through the door at ${to} with no key left.`)
        : accuse('player-walls', `The player walked into the wall at ${to}.`);
    if (isBack && distance(player, from) > 2)
      return accuse(
        'wombat-catches',
        `The player was sent back to E from ${formatSquare(expected)}, where no wombat was adjacent.`,
        [...misdrawnWombats(before), 'wombat-steps', 'wombat-walls'],
      );
    if (distance(player, from) > 2 && command.isKnown && isBy(this.wombats, expected, span))
      return accuse(
        'wombat-catches',
        `The player was caught at ${formatSquare(expected)} and sent to ${to}, though the E is at ${formatSquare(before.start)}.`,
      );
    const rule = command.isKnown
      ? command.isStopped
        ? (ruleOf(before, command) ?? '')
        : 'player-moves'
      : 'refused-key';
    const mayBeCatch = isBy(this.wombats, expected, span);
    accuse(
      rule,
      `The key "${typed}" took the player from ${formatSquare(from)} to ${to}. The player should be at ${formatSquare(expected)}.`,
      [...(command.isKnown ? MOVES : []), ...(mayBeCatch ? ['wombat-catches'] : [])],
    );
  }

  /** A catch on the way onto E leaves the player there, and shows only in wombats that were put elsewhere. */
  private hidesCatch({ expected, typed }: Command): boolean {
    const { monsters, catches } = this.before;
    const isAnyFar = (some: readonly Square[], others: readonly Square[]): boolean =>
      some.some((wombat) => !isBy(others, wombat));
    return (
      typed !== undefined &&
      (catches > 0 || isBy(monsters, expected, span, 2)) &&
      (isAnyFar(this.wombats, monsters) || isAnyFar(monsters, this.wombats))
    );
  }

  /** The variants that a catch on this step shows, or undefined if no fair reading allows one. */
  private whyCaught({ from, expected }: Command): Ruling[] | undefined {
    const { before, wombats } = this;
    if (isBy(wombats, expected)) return [];
    if (before.owed) return [variant('shown-late')];
    // A wombat that touched the player on the last board may have made a catch that shows late.
    if (before.wombats > before.monsters.length || isBy(before.monsters, from, span)) return [];
    // The player now covers the E, and with it any wombat that is there.
    const mayBeOnStart =
      before.catches > 0 ||
      isBy(before.monsters, before.start) ||
      wombats.length < mostWombats(this.next);
    if (mayBeOnStart && span(expected, before.start) === 1) return [];
    const lairs = findTiles(before.floors[before.floor] ?? [], TILE.wombat);
    const areHome = wombats.every((wombat) => isBy(lairs, wombat, distance, 0));
    const mayBeReset = areHome || wombats.some((wombat) => !isBy(before.monsters, wombat));
    // A newcomer may have caught the player, and have been moved or removed with the reset.
    if (mayBeReset && before.steps.most >= before.options.wombatEvery - 2) return [];
    const isUnclear = mayBeReset || before.unseenSteps > 0 || wombats.length < before.wombats;
    if (isUnclear && isBy(before.monsters, expected, span, 2 + before.unseenSteps)) return [];
    const isEarly = isBy(before.monsters, expected) || isBy(wombats, from);
    if (isBy(wombats, expected, span)) return isEarly ? [] : [variant('corners')];
    if (isEarly) return [variant('checked-before')];
    const isByCorner = isBy(before.monsters, expected, span) || isBy(wombats, from, span);
    return isByCorner ? [variant('corners'), variant('checked-before')] : undefined;
  }

  private whyStill(command: Command): Ruling[] {
    const { before, next } = this;
    const { target, ahead, typed = '', from } = command;
    const isHeld = [...this.wombats, ...before.monsters].some((wombat) =>
      sameSquare(wombat, target),
    );
    if (isHeld || command.isCapital) return [];
    if (ahead === TILE.start) return [variant('start-closed')];
    const at = formatSquare(target);
    if (ahead === TILE.door && tileAt(this.rows, target) === TILE.floor) {
      this.spendKey(target);
      return [variant('door-opens-first')];
    }
    if (ahead === TILE.door && before.keys.least === 0) {
      next.keys = { least: 0, most: 0 };
      return [];
    }
    if (ahead === TILE.door)
      return [
        fault('doors', `The door at ${at} stayed shut, though the player has a key.`, target, [
          'keys',
          ...MOVES,
        ]),
      ];
    const message =
      ahead === TILE.floor
        ? `The key "${typed}" did not move the player from ${formatSquare(from)} to ${at}.`
        : `The "${ahead ?? ''}" at ${at} barred the player's way.`;
    // A wombat from the floor below may be off this board, and a catch beside E looks like no step.
    const mayBeCatch = before.floor > 0 && sameSquare(from, before.start);
    const unless = [...MOVES, ...(mayBeCatch ? ['wombat-appears', 'wombat-catches'] : [])];
    return [fault(ruleOf(before, command) ?? 'player-moves', message, target, unless)];
  }

  private judgeTeleport(used: Square, player: Square): void {
    const tile = tileAt(this.before.terrain, player);
    const isBack = sameSquare(player, this.before.start);
    if (
      tile === TILE.teleport &&
      !sameSquare(player, used) &&
      !sameSquare(player, this.before.player)
    ) {
      const message = `The player landed on the teleport at ${formatSquare(player)}, and was not moved again.`;
      this.rulings.push(fault('teleport', message, player, MOVES));
    }
    if (tile === TILE.wall || tile === TILE.door) {
      const what = tile === TILE.wall ? 'wall' : 'door';
      this.noteFault(
        'teleport',
        `The teleport put the player into the ${what} at ${formatSquare(player)}.`,
        player,
      );
      return this.takeUp();
    }
    if (isBack) this.sendBack();
    else this.enter(player);
  }

  /** Works out what the square should show once it is left. */
  private enter(square: Square): void {
    const { before, next } = this;
    if (sameSquare(square, before.player) && !before.isArriving) return;
    const [tile, at, { least, most }] = [
      tileAt(next.terrain, square),
      formatSquare(square),
      next.keys,
    ];
    const expect = (rule: string, message: string, isTaken = false): void => {
      next.underfoot = fault(rule, message, square, rule === 'key-limit' ? ['keys'] : []);
      if (isTaken) next.terrain = withTiles(next.terrain, [square], TILE.floor);
    };
    next.underfoot = undefined;
    if (tile === TILE.start)
      expect('start-stays', `The E at ${at} is gone after the player has left it.`);
    if (tile === TILE.ladder)
      expect('ladder', `The ladder at ${at} is gone after the player has left it.`);
    if (tile === TILE.teleport) next.underfoot = null;
    if (tile === TILE.door) {
      this.spendKey(square);
      expect('doors', `The door at ${at} is back after the player has opened it.`);
    }
    if (tile === TILE.apple && next.apples++ >= APPLES_THAT_MUST_GO) next.underfoot = null;
    else if (tile === TILE.apple)
      expect(
        'apples',
        `The apple at ${at} is still there after the player has walked over it.`,
        true,
      );
    if (tile !== TILE.key) return;
    const { keyLimit } = next.options;
    next.keys = { least: Math.min(keyLimit, least + 1), most: Math.min(keyLimit, most + 1) };
    if (least === keyLimit)
      expect(
        'key-limit',
        `The player held ${counted(keyLimit, 'key')}, and the next, at ${at}, was taken too.`,
      );
    else if (most === keyLimit) next.underfoot = null;
    else if (least > 0)
      expect('key-limit', `The key at ${at} was left, though the player held only ${least}.`, true);
    else
      expect('keys', `The key at ${at} is still there after the player has walked over it.`, true);
  }

  private noteFault(rule: string, message: string, square: Square | undefined): void {
    this.rulings.push(fault(rule, message, square));
  }

  private spendKey(door: Square): void {
    const { next } = this;
    next.keys = { least: Math.max(0, next.keys.least - 1), most: Math.max(0, next.keys.most - 1) };
    next.terrain = withTiles(next.terrain, [door], TILE.floor);
  }

  private sendBack(): void {
    this.isCaught = true;
    this.next.catches++;
    this.takeUp();
  }

  /** The player may have taken or spent a key on the way. */
  private takeUp(): void {
    const { next } = this;
    const hasKeys = next.terrain.some((row) => row.includes(TILE.key));
    next.keys = {
      least: 0,
      most: Math.min(next.options.keyLimit, next.keys.most + Number(hasKeys)),
    };
    next.underfoot = null;
  }
}
