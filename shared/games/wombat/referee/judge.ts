import { formatSquare, sameSquare, tileAt, withTiles } from '../../../engine/grid.js';
import type { Rows, Square } from '../../../engine/grid.js';
import { QUIT_COMMAND } from '../../../engine/guide.js';
import { describeTile, differences, distance, fault, isBy, span } from '../../../referee/judge.js';
import type { Judge, Judged, Ruling, SeenTurn } from '../../../referee/judge.js';
import { TILE } from '../format.js';
import type { DungeonOptions } from '../options.js';
import { arriveOn, commandOf, doubt, misdrawnWombats, ruleOf } from './belief.js';
import type { Command, Draft, DungeonBelief } from './belief.js';
import { PlayerJudge } from './judge-player.js';
import { judgeWombats } from './judge-wombats.js';
import { variant } from './variants.js';

const ACTORS = TILE.player + TILE.wombat;

export const dungeonJudge = (options: DungeonOptions): Judge<DungeonBelief> => ({
  canBeLost: false,
  isWon: ({ terrain, player, floor, floors }) =>
    tileAt(terrain, player) === TILE.exit ||
    (floor === floors.length - 1 && tileAt(terrain, player) === TILE.ladder),
  start: ({ floors }) =>
    arriveOn(floors, 0, { options, keys: { least: 0, most: 0 }, apples: 0, catches: 0 }),
  turn: judgeTurn,
  doubt,
  ruleAtStake: (state, key) => ruleAtStake(state, commandOf(state, state.player, key)),
});

function ruleAtStake(state: DungeonBelief, command: Command): string {
  const { monsters, steps } = state;
  const { expected } = command;
  const isNear = monsters.some(
    (wombat) => distance(wombat, expected) <= 3 && span(wombat, expected) <= 2,
  );
  if (isNear) return ruleOf(state, command) ?? 'wombat-catches';
  const isDue = steps.most > 2 && (steps.most + 2) % state.options.wombatEvery <= 2;
  return ruleOf(state, command) ?? (isDue ? 'wombat-appears' : 'floor-shown');
}

function judgeTurn(before: DungeonBelief, seen: SeenTurn): Judged<DungeonBelief> {
  const { key, rows, isOver } = seen;
  if (key?.toLowerCase() === QUIT_COMMAND.key) return { state: before, rulings: [] };
  if (
    before.isArriving &&
    key === undefined &&
    rows &&
    tileAt(rows, before.start) === TILE.player &&
    !sameSquare(before.player, before.start)
  )
    return judgeTurn({ ...before, player: before.start }, seen);
  const command = commandOf(before, before.player, key);
  if (before.owed?.rule === 'exit') {
    // A program may wait for a last key before it leaves, or ask about another game.
    const goesOn =
      rows &&
      !sameSquare(command.expected, before.player) &&
      tileAt(rows, command.expected) === TILE.player;
    if (!goesOn) return { state: before, rulings: [] };
  }
  if (command.climbs && !isOver) {
    const upstairs = arriveOn(before.floors, before.floor + 1, before);
    const isThere = !rows || misfit(upstairs.terrain, rows) <= misfit(before.terrain, rows);
    if (isThere)
      return judgeTurn({ ...upstairs, isSure: before.isSure && !before.isThreatened }, { rows });
    if (before.isSure && !before.isThreatened)
      return takeUpFloor(
        before,
        rows,
        before.floor,
        `The key "${key ?? ''}" on the ladder did not lead to the next floor.`,
      );
  }
  if (!rows) return judgeNoBoard(before, command, isOver === true);

  const shown = floorShown(before, rows);
  if (shown < before.floor && !before.isArriving) {
    const rule = isBy(before.monsters, command.expected, span, 2) ? 'wombat-catches' : 'ladder';
    const message = `The player was on floor ${before.floor + 1}, and was put back on floor ${shown + 1}.`;
    return takeUpFloor(before, rows, shown, message, rule);
  }
  if (shown < before.floor)
    return takeUpFloor(
      before,
      rows,
      shown,
      'The key "u" on the ladder did not lead to the next floor.',
    );
  if (shown > before.floor) {
    const how =
      command.ahead === TILE.ladder
        ? 'as soon as the player stepped onto the ladder, with no "u"'
        : 'though the player was not on the ladder';
    return takeUpFloor(before, rows, shown, `The next floor began ${how}.`);
  }
  return judgeBoard(before, command, rows, isOver === true);
}

/** Nearly every board fits its own floor exactly, which spares comparing it with the floors above and below. */
function floorShown({ floor, floors, terrain }: DungeonBelief, rows: Rows): number {
  let best = { floor, misfit: misfit(terrain, rows) };
  for (const other of best.misfit === 0 ? [] : [floor + 1, floor - 1]) {
    const otherMisfit = floors[other] ? misfit(floors[other], rows) : Infinity;
    if (otherMisfit < best.misfit) best = { floor: other, misfit: otherMisfit };
  }
  return best.floor;
}

/** How many squares speak against these rows being that floor. */
function misfit(terrain: Rows, rows: Rows): number {
  const bare = terrain.map((row) => row.replace(/[PW]/g, TILE.floor));
  return (
    differences(bare, rows, ACTORS).length +
    Math.abs(terrain.join('').length - rows.join('').length)
  );
}

function takeUpFloor(
  before: DungeonBelief,
  rows: Rows,
  floor: number,
  message: string,
  rule = 'ladder',
): Judged<DungeonBelief> {
  const { state } = judgeTurn(
    {
      ...(floor === before.floor ? before : arriveOn(before.floors, floor, before)),
      isSure: false,
    },
    { rows },
  );
  return { state, rulings: before.isSure ? [fault(rule, message, state.player)] : [] };
}

function stepped(before: DungeonBelief, command: Command, hasMoved: boolean): Draft {
  const { least, most } = before.steps;
  const steps =
    command.typed === undefined
      ? before.steps
      : { least: least + Number(hasMoved), most: most + 1 };
  return { ...before, steps, owed: undefined };
}

function judgeNoBoard(
  before: DungeonBelief,
  command: Command,
  isOver: boolean,
): Judged<DungeonBelief> {
  const { typed, ahead, expected, isKnown, isStopped, isCapital } = command;
  if (typed === undefined)
    return { state: before, rulings: isOver ? [] : [variant('no-first-board')] };
  const next = stepped(before, command, false);
  if (isOver || ahead === TILE.exit) {
    next.player = expected;
    if (!isOver) next.owed = goesOnAfterExit(expected);
    return { state: next, rulings: isOver ? whyOver(before, command) : [] };
  }
  if (isKnown) next.unseenSteps++;
  else next.unseenRefusals++;
  if (before.isThreatened) next.isSure = false;
  const mayBeShut = ahead === TILE.start || (ahead === TILE.door && before.keys.least === 0);
  if (ahead === undefined || isStopped || isCapital || mayBeShut) {
    if (ahead === TILE.door) next.keys = { least: 0, most: 0 };
    const rulings = [
      variant('no-board-after-refusal'),
      ...(ahead === TILE.start ? [variant('start-closed')] : []),
    ];
    return { state: next, rulings: next.isSure ? rulings : [] };
  }
  const isNearWombat = isBy(before.monsters, expected, span, 2);
  const isExcused =
    !next.isSure || isNearWombat || tileAt(before.terrain, before.player) === TILE.ladder;
  const rule = ahead === TILE.floor ? 'floor-shown' : (ruleOf(before, command) ?? 'floor-shown');
  const missing = fault(rule, `No board was drawn after the key "${typed}".`, expected, [
    'player-moves',
    'floor-shown',
  ]);
  return {
    state: { ...next, player: expected, isSure: false },
    rulings: isExcused ? [] : [missing],
  };
}

function judgeBoard(
  before: DungeonBelief,
  command: Command,
  rows: Rows,
  isOver: boolean,
): Judged<DungeonBelief> {
  const hasMoved =
    !sameSquare(command.expected, before.player) && tileAt(rows, before.player) !== TILE.player;
  const next = {
    ...stepped(before, command, hasMoved),
    isArriving: false,
    isSure: true,
    unseenSteps: 0,
    unseenRefusals: 0,
  };
  if (isOver)
    return { state: { ...next, player: command.expected }, rulings: whyOver(before, command) };

  const player = new PlayerJudge(before, next, rows);
  player.judge(command);
  const rulings = [
    ...player.rulings,
    ...judgeWombats(before, next, rows, command, player.isCaught),
    ...judgeTerrain(before, next, rows, player.isCaught || !before.isSure),
  ];
  const isSafe = sameSquare(next.player, next.start);
  // The handout leaves open whether a new wombat catches on the step on which it appears.
  const hunter = next.monsters.find(
    (wombat) =>
      (next.options.diagonal ? span : distance)(wombat, next.player) === 1 &&
      (next.wombats <= before.wombats || !before.isSure),
  );
  // A wombat that is not drawn may be under the player.
  const isNear = isBy([...next.monsters, ...before.monsters], next.player, span);
  next.isThreatened = !isSafe && (isNear || next.wombats > next.monsters.length);
  if (tileAt(next.terrain, next.player) === TILE.exit) next.owed = goesOnAfterExit(next.player);
  // In another term, an apple keeps the monsters off for a while.
  else if (hunter && !isSafe && hasMoved && next.isSure && next.apples === 0) {
    const message = `The wombat at ${formatSquare(hunter)} is next to the player, who was not sent back to E.`;
    next.owed = fault('wombat-catches', message, hunter, misdrawnWombats(next));
  }
  return { state: next, rulings };
}

function goesOnAfterExit(exit: Square): Ruling {
  return fault(
    'exit',
    `The player reached the exit at ${formatSquare(exit)}, and the game went on.`,
    exit,
  );
}

function whyOver(before: DungeonBelief, command: Command): Ruling[] {
  const { ahead, typed, isOnLadder, climbs } = command;
  const isLast = before.floor === before.floors.length - 1;
  const mayWin =
    ahead === TILE.exit ||
    (isLast && (isOnLadder || ahead === TILE.ladder || ahead === TILE.teleport));
  if (typed === undefined || !before.isSure || (mayWin && !climbs)) return [];
  return [
    fault(
      ruleAtStake(before, command),
      `The game ended on the key "${typed}", though the player had not reached the exit.`,
      command.expected,
      ['player-moves'],
    ),
  ];
}

function judgeTerrain(
  before: DungeonBelief,
  next: Draft,
  rows: Rows,
  isExcused: boolean,
): Ruling[] {
  const wrong = differences(next.terrain, rows, ACTORS).filter(
    (square) => !sameSquare(square, next.player),
  );
  const rulings = wrong.flatMap((square) =>
    isExcused ? [] : (whyChanged(before, next, square, tileAt(rows, square)) ?? []),
  );
  // A wombat on the square that the player has just left hides what lies there.
  const hidden =
    before.underfoot === null && tileAt(rows, before.player) === TILE.wombat ? [before.player] : [];
  for (const square of wrong)
    next.terrain = withTiles(next.terrain, [square], tileAt(rows, square) ?? TILE.floor);
  next.unsettled = [...before.unsettled, ...hidden, ...(isExcused ? next.monsters : [])].filter(
    (square) => ACTORS.includes(tileAt(rows, square) ?? TILE.floor),
  );
  return rulings.slice(0, 1);
}

function whyChanged(
  before: DungeonBelief,
  { terrain }: Draft,
  square: Square,
  drawn: string | undefined,
): Ruling | undefined {
  const [tile, at] = [tileAt(terrain, square), formatSquare(square)];
  const isAt = (other: Square): boolean => sameSquare(other, square);
  // Mazecast itself draws the last floor's ladder as the exit.
  if ((tile === TILE.ladder && drawn === TILE.exit) || before.unsettled.some(isAt))
    return undefined;
  const misdrawn = fault(
    'floor-shown',
    `The square ${at} shows ${describeTile(drawn)}, and should show ${describeTile(tile)}.`,
    square,
  );
  const isStrange = !Object.values<string | undefined>(TILE).includes(drawn);
  if (isStrange && before.underfoot !== null) return misdrawn;
  if (isAt(before.player) && before.underfoot !== undefined) return before.underfoot ?? undefined;
  if (isAt(before.start) && isAt(before.player))
    return fault('start-stays', `The E at ${at} is gone after the player has left it.`, square);
  if (tile !== TILE.floor && !before.isArriving && before.monsters.some(isAt))
    return fault('wombat-walls', `A wombat erased the ${describeTile(tile)} at ${at}.`, square);
  if (tile === TILE.teleport && distance(square, before.player) === 1)
    return fault('teleport', `The teleport at ${at} is gone after the player has used it.`, square);
  return misdrawn;
}
