// Games in this process, each under a random mix of fair readings, or with one bug. They let the checklist run thousands of times.
import {
  DIRECTIONS,
  directionOf,
  findTiles,
  neighbour,
  sameSquare,
  tileAt,
} from '../../shared/engine/grid.js';
import { pick, Random } from '../../shared/engine/random.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { runChecklist } from '../../shared/referee/checklist.js';

const isNear = (a, b, corners) => {
  const [down, across] = [Math.abs(a.row - b.row), Math.abs(a.col - b.col)];
  return (corners ? Math.max(down, across) : down + across) <= 1;
};

function drawn(tiles, pieces) {
  const rows = tiles.map((row) => [...row]);
  for (const [{ row, col }, letter] of pieces) rows[row][col] = letter;
  return rows.map((row) => row.join(''));
}

/** Each game is a generator, which yields what it shows and is given the next key. */
function* maze({ floors: [rows] }, is, dice, bug = {}) {
  const tiles = rows.map((row) => [...row.replace(/[hD]/g, ' ')]);
  const at = ({ row, col }) => tiles[row]?.[col] ?? '|';
  let [[hero], [dragon], letter] = [findTiles(rows, 'h'), findTiles(rows, 'D'), 'h'];
  const board = () => ({
    rows: drawn(tiles, [
      [dragon, 'D'],
      [hero, letter],
    ]),
    text: `${hero.row} ${hero.col} ${dragon.row} ${dragon.col}`,
  });
  const end = (text) => ({ ...(!is.noLastBoard && board()), text });
  for (let shown = is.noFirstBoard ? {} : board(); ;) {
    const typed = yield shown;
    const key = is.noCapitals ? typed : typed.toLowerCase();
    const next = directionOf(key) ? neighbour(hero, directionOf(key)) : hero;
    const isShut =
      '+-|'.includes(at(next)) ||
      sameSquare(next, dragon) ||
      (at(next) === 'F' && letter === 'h' && is.exitShut);
    shown = is.silentRefusal ? {} : board();
    if (!'wasdf'.includes(key) || isShut) continue;
    hero = next;
    if (at(hero) === 'P') [tiles[hero.row][hero.col], letter] = [' ', 'H'];
    if (at(hero) === 'F' && (letter === 'H' || is.exitEnds)) return end('YOU WIN!');
    const kills = bug.reaches ?? isNear;
    if (is.checksBefore && kills(hero, dragon, is.corners)) return end('GAME OVER');
    for (let steps = 0; steps < (bug.steps ?? 1); steps++) {
      const step = neighbour(dragon, pick(dice, bug.ways ?? DIRECTIONS));
      const isOpen = at(step) === ' ' || at(step) === bug.crosses;
      if (!isOpen && bug.drawsAgain && DIRECTIONS.some((way) => at(neighbour(dragon, way)) === ' '))
        steps--;
      if (isOpen && (bug.tramples || !sameSquare(step, hero))) dragon = step;
    }
    if (kills(hero, dragon, is.corners)) return end('GAME OVER');
    shown = board();
  }
}

function* dungeon({ floors }, is, dice, bug = {}) {
  if (floors[0].join().includes('?')) return { text: 'Bad file.' };
  let [keys, shown] = [0, undefined];
  for (const rows of floors) {
    const tiles = rows.map((row) => [...row.replaceAll('W', ' ')]);
    const at = ({ row, col }) => tiles[row]?.[col] ?? '#';
    const [start] = findTiles(rows, 'E');
    let [player, wombats, steps] = [start, findTiles(rows, 'W'), 0];
    const hasWombat = (square) => wombats.some((wombat) => sameSquare(wombat, square));
    const board = () => {
      const pieces = [...wombats.map((wombat) => [wombat, 'W']), [player, 'P']];
      return { rows: drawn(tiles, is.wombatOnTop ? pieces.reverse() : pieces) };
    };
    const anywhere = (isOpen) => {
      while (is.drawsRowAndColumn) {
        const square = { row: dice.below(rows.length), col: dice.below(rows[0].length) };
        if (' WEKDTAL'.includes(tileAt(rows, square)) && isOpen(square)) return square;
      }
      return pick(dice, findTiles(rows, ' WEKDTAL').filter(isOpen));
    };
    const isOpen = (square) =>
      (!(is.entersStart ? '#D' : '#DE').includes(at(square)) || at(square) === bug.crosses) &&
      (is.share || bug.merges || !hasWombat(square)) &&
      !(is.solid && sameSquare(square, player));
    const moveWombats = () =>
      wombats.forEach((wombat, index) => {
        const steps = (bug.ways ?? DIRECTIONS).map((way) => neighbour(wombat, way));
        const step = pick(dice, is.drawsAgain && steps.some(isOpen) ? steps.filter(isOpen) : steps);
        if (index >= bug.movers) return;
        if (isOpen(step)) wombats[index] = step;
        if (at(step) === bug.erases) tiles[step.row][step.col] = ' ';
      });
    const check = () => {
      if (
        sameSquare(player, start) ||
        !wombats
          .slice(0, bug.catchers)
          .some((wombat) => (bug.reaches ?? isNear)(player, wombat, is.corners))
      )
        return;
      player = bug.keepsStart ? findTiles(floors[0], 'E')[0] : start;
      if (is.wombatsGoHome) wombats = findTiles(rows, 'W');
      if (is.wombatsGoHome) steps = 0;
    };
    if (is.dropsKeys) keys = 0;
    for (shown = is.noFirstBoard ? {} : board(); ;) {
      const key = yield shown;
      if (is.late) check();
      shown = is.silentRefusal ? {} : board();
      if (key === 'q') return {};
      if (key === 'u' && at(player) === 'L') break;
      if (!'wasdu'.includes(key)) continue;
      let next = directionOf(key) ? neighbour(player, directionOf(key)) : player;
      const isStopped =
        key === 'u' ||
        at(next) === '#' ||
        (at(next) === 'D' && keys === 0) ||
        (at(next) === 'E' && is.startShut);
      if (isStopped && is.bumpIsNoStep) continue;
      if (is.wombatsFirst) moveWombats();
      if (!isStopped && !(is.solid && hasWombat(next))) {
        if (at(next) === 'T')
          next = anywhere(
            (square) => !(bug.barred ?? 'TD').includes(at(square)) && !hasWombat(square),
          );
        player = next;
        const tile = at(player);
        if (tile === 'X') return is.noLastBoard ? {} : board();
        if ('DA'.includes(tile) || (tile === 'K' && keys < 3)) tiles[player.row][player.col] = ' ';
        keys = Math.min(3, keys + Number(tile === 'K') - Number(tile === 'D'));
      }
      if (is.checksBefore) check();
      if (!is.wombatsFirst) moveWombats();
      if (bug.steps === 2) moveWombats();
      if (bug.merges)
        wombats = wombats.filter(
          (wombat, index) => wombats.findIndex((other) => sameSquare(other, wombat)) === index,
        );
      steps++;
      if (bug.isDue?.(steps) ?? steps % 30 === (is.oneStepOff ? 29 : 0))
        wombats.push(anywhere((square) => isOpen(square) && !sameSquare(square, player)));
      if (!is.late) check();
      shown = board();
    }
  }
  return {};
}

/** The variants that each reading must be told by. */
export const VARIANTS_OF = {
  dragon: {
    noFirstBoard: ['no-first-board'],
    silentRefusal: ['no-board-after-refusal'],
    noLastBoard: ['no-last-board'],
    noCapitals: ['capitals-refused'],
    exitShut: ['exit-refused'],
    exitEnds: ['exit-ends'],
    neverSeeds: ['same-sequence'],
    corners: ['corners'],
    checksBefore: ['checked-before'],
  },
  wombat: {
    noFirstBoard: ['no-first-board'],
    silentRefusal: ['no-board-after-refusal'],
    startShut: ['start-closed'],
    bumpIsNoStep: ['bump-is-no-step', 'bumps-not-counted'],
    dropsKeys: ['keys-dropped'],
    drawsAgain: ['draws-again'],
    entersStart: ['enters-start'],
    share: ['shares-square'],
    corners: ['corners'],
    checksBefore: ['checked-before'],
    late: ['shown-late'],
    oneStepOff: ['one-step-off'],
  },
};

/** `is` has the readings that the program has taken. Each is drawn when it is first asked for. */
export function fairProgram(game, seed) {
  // How a square is drawn is no reading of the handout, so it takes no draw of the habits.
  const [habits, readings] = [Random.fromSeed(seed), { drawsRowAndColumn: false }];
  const is = new Proxy(readings, { get: (_, name) => (readings[name] ??= habits.below(3) === 0) });
  return programOf(game, seed, is);
}

/** It has only this bug, or these readings. Every other one draws alike in each run, as one that seeds from the clock does. */
export function plainProgram(game, seed, { bug, readings } = {}) {
  return programOf(game, `${seed}`, { neverSeeds: seed % 2 === 0, ...readings }, bug);
}

/** With no limit of time, so the machine's speed plays no part. */
export async function verdictsOn(game, program, ids) {
  const referee = SHIPPED_GAMES.findReferee(game);
  const wanted = ids ?? referee.rules.map(({ id }) => id);
  const terms = { wanted, skipped: [], faults: [], timeLimitMs: Infinity };
  return (await runChecklist(referee, program, terms)).rules;
}

function programOf(game, seed, is, bug) {
  const dice = Random.fromSeed(`dice ${seed}`);
  const start = async (usual, { namedLevel } = {}) => {
    const play = (game === 'dragon' ? maze : dungeon)(
      namedLevel ?? usual,
      is,
      is.neverSeeds ? Random.fromSeed(seed) : dice,
      bug,
    );
    const answer = (key) => {
      const { value, done } = play.next(key);
      return { text: '', ...value, drawn: value?.rows, hasExited: done };
    };
    return {
      level: usual,
      files: {},
      first: answer(),
      press: async (key) => answer(key),
      stop: async () => undefined,
    };
  };
  return {
    habits: { floorCount: 'asked' },
    ownLevels: [],
    isSideBySide: false,
    start,
    spreadIfSleepy: async () => undefined,
    rest: async () => undefined,
    now: () => 0,
    readings: () => Object.keys(is).filter((name) => is[name]),
  };
}
