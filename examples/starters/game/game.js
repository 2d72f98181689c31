// Gem Cave: a whole game, for you to change into your own.
// Play it with "mazecast play --game" and the name of this folder.
import { DIRECTIONS, directionOf, findTiles, neighbour, pick } from 'mazecast/game';
import { sameSquare, tileAt, withTiles } from 'mazecast/game';

/** @type {import('mazecast/game').Game} */
export default {
  id: 'cave',
  title: 'Gem Cave',
  goal: 'Take every gem, keep away from the bats, and leave by the exit.',

  // A blank is floor. The kind gives a tile its colour.
  tiles: [
    { symbols: '@', name: 'miner', kind: 'player' },
    { symbols: 'B', name: 'bat', kind: 'monster' },
    { symbols: '*', name: 'gem', kind: 'treasure' },
    { symbols: '>', name: 'exit', kind: 'exit' },
    { symbols: '#', name: 'wall', kind: 'wall' },
  ],

  // Every game has w, a, s, d and q as well.
  commands: [{ key: 'f', name: 'wait' }],

  options: [{ name: 'lives', label: 'Lives', usual: 2, least: 1, most: 9 }],

  // The player is told the text. Each event and each refusal is also a rule that the referee checks.
  events: {
    gem: { text: 'You found a gem.', tone: 'good', rule: 'Walking onto a gem takes it.' },
    bitten: { text: 'A bat bit you.', tone: 'bad', rule: 'A bat that flies at you takes a life.' },
    died: { text: 'That was your last life.', tone: 'bad', rule: 'With no life left, you lose.' },
    escaped: { text: 'You are out!', tone: 'good', rule: 'With every gem, the exit wins.' },
  },
  refusals: {
    wall: { text: 'A wall is in the way.', rule: 'You cannot walk into a wall.' },
    bat: { text: 'A bat is in the way.', rule: 'You cannot walk into a bat.' },
    locked: { text: 'Find the other gems first.', rule: 'The exit is shut while a gem is left.' },
  },

  // Says what is wrong with a level, if anything is.
  check(rows) {
    return findTiles(rows, '>').length === 0 ? 'There is no exit, ">".' : undefined;
  },

  // Makes the first state from a level's rows. A state is plain data.
  start(rows, options) {
    const [miner] = findTiles(rows, '@');
    const bats = findTiles(rows, 'B');
    const cave = withTiles(rows, [miner, ...bats], ' ');
    return { cave, miner, bats, lives: options.lives };
  },

  // Plays one key. It makes a new state, never changes the old one, and has no chance but the dice.
  step(state, key, dice) {
    const direction = directionOf(key);
    const miner = direction ? neighbour(state.miner, direction) : state.miner;
    const tile = tileAt(state.cave, miner) ?? '#';
    if (tile === '#') return { refused: 'wall' };
    if (state.bats.some((bat) => sameSquare(bat, miner))) return { refused: 'bat' };
    if (tile === '>' && gemsLeft(state) > 0) return { refused: 'locked' };
    if (tile === '>') return { state: { ...state, miner }, events: ['escaped'], status: 'won' };

    const cave = withTiles(state.cave, [miner], ' ');
    const { bats, bites } = moveBats(cave, miner, state.bats, dice);
    const lives = Math.max(0, state.lives - bites);
    const events = [];
    if (tile === '*') events.push('gem');
    if (bites > 0) events.push(lives > 0 ? 'bitten' : 'died');
    return { state: { cave, miner, bats, lives }, events, status: lives > 0 ? 'playing' : 'lost' };
  },

  draw({ cave, miner, bats }) {
    return withTiles(withTiles(cave, bats, 'B'), [miner], '@');
  },

  // The lines under the board.
  info(state) {
    return { Lives: state.lives, 'Gems left': gemsLeft(state) };
  },
};

function gemsLeft(state) {
  return findTiles(state.cave, '*').length;
}

// Each bat in turn draws a direction. It bites if the miner is there, and flies if the square is free.
function moveBats(cave, miner, before, dice) {
  const bats = [...before];
  let bites = 0;
  for (let index = 0; index < bats.length; index++) {
    const next = neighbour(bats[index], pick(dice, DIRECTIONS));
    const isFree = tileAt(cave, next) === ' ' && !bats.some((bat) => sameSquare(bat, next));
    if (sameSquare(next, miner)) bites++;
    else if (isFree) bats[index] = next;
  }
  return { bats, bites };
}
