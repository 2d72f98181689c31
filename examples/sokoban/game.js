// Sokoban, with the usual letters for its levels. Play it with "mazecast play --game" and the name of this folder.
import { directionOf, findTiles, neighbour, tileAt, withTiles } from 'mazecast/game';

/** @type {import('mazecast/game').Game} */
export default {
  id: 'sokoban',
  title: 'Sokoban',
  goal: 'Push every box onto a goal.',
  tiles: [
    { symbols: '@+', name: 'keeper', kind: 'player' },
    { symbols: '$*', name: 'box', kind: 'treasure' },
    { symbols: '.', name: 'goal', kind: 'exit' },
    { symbols: '#', name: 'wall', kind: 'wall' },
  ],
  commands: [{ key: '0', name: 'restart' }],
  options: [{ name: 'pushTwo', label: 'Push two boxes at once' }],
  events: {
    pushed: { text: 'The box slides.', rule: 'Walking into a box pushes it one square.' },
    stored: { text: 'A box is on its goal.', tone: 'good', rule: 'A box on a goal is a "*".' },
    unstored: { text: 'A box has left its goal.', tone: 'bad', rule: 'A box can leave a goal.' },
    restarted: { text: 'You begin again.', rule: 'The key 0 puts everything back.' },
    solved: { text: 'All are stored.', tone: 'good', rule: 'The last box on its goal wins.' },
  },
  refusals: {
    wall: { text: 'A wall is in the way.', rule: 'The keeper cannot walk into a wall.' },
    stuck: { text: 'That does not budge.', rule: 'A box cannot be pushed into a wall.' },
    heavy: { text: 'That is too heavy.', rule: 'The keeper cannot push too many boxes at once.' },
  },

  check(rows) {
    const [boxes, goals] = [findTiles(rows, '$*').length, findTiles(rows, '.*+').length];
    if (boxes !== goals) return 'There must be as many boxes as goals.';
    return findTiles(rows, '$').length === 0 ? 'There is no box left to push.' : undefined;
  },

  // The board shows all that there is, so it is the state.
  start: (rows, { pushTwo }) => ({ first: rows, rows, strength: pushTwo ? 2 : 1 }),

  step(state, key) {
    const direction = directionOf(key);
    if (!direction) return { state: { ...state, rows: state.first }, events: ['restarted'] };
    const [from] = findTiles(state.rows, '@+');
    const to = neighbour(from, direction);
    let [end, boxes] = [to, 0];
    for (; '$*'.includes(tileAt(state.rows, end)); boxes++) end = neighbour(end, direction);
    if (boxes > state.strength) return { refused: 'heavy' };
    if ((tileAt(state.rows, end) ?? '#') === '#') return { refused: boxes ? 'stuck' : 'wall' };

    const rows = put(put(put(state.rows, from, ' .'), end, '$*'), to, '@+');
    const next = { ...state, rows };
    if (findTiles(rows, '$').length === 0)
      return { state: next, events: ['solved'], status: 'won' };
    const event = { '-1': 'unstored', 0: 'pushed', 1: 'stored' }[stored(next) - stored(state)];
    return { state: next, events: boxes > 0 ? [event] : [] };
  },

  draw: ({ rows }) => rows,
  info: (state) => ({ Stored: stored(state) }),
  progress: (state) => stored(state) / findTiles(state.rows, '$*').length,
};

function stored({ rows }) {
  return findTiles(rows, '*').length;
}

/** `looks` are the thing's letter on floor, and on a goal. */
function put(rows, square, looks) {
  return withTiles(rows, [square], looks['.*+'.includes(tileAt(rows, square)) ? 1 : 0]);
}
