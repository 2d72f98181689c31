/** Small enough to write each board out. The dragon's pen is the three squares on the right. */
export const CORRIDOR = ['+-----+---+', '|h P F| D |', '+-----+---+'];

export const corridor = (middle) => CORRIDOR.with(1, middle);
export const IN_THE_WALL = ['+-----+-D-+', '| hP F|   |', '+-----+---+'];
export const LEVELS = { corridor: CORRIDOR.join('\n') };

export const brokenOn = ({ events }) =>
  events.filter(({ type }) => type === 'rule-broken').map(({ rule }) => rule);

/** Sends the first board, and then a turn for each key and middle row. Gives the last board. */
export async function castRows(cast, turns) {
  let board = await cast.send({ rows: CORRIDOR });
  for (const [key, middle, ending] of turns)
    board = await cast.send({ key, rows: middle && corridor(middle), ending });
  return board;
}

export const checklistWith = (verdicts, more) => ({
  ruleset: 'dragon',
  rules: Object.entries(verdicts).map(([id, verdict]) => ({
    id,
    verdict,
    message: `<b>${id}</b> is a ${verdict}.`,
    evidence: {
      files: {},
      keys: 'd',
      before: CORRIDOR,
      after: IN_THE_WALL,
      square: { row: 0, col: 8 },
    },
  })),
  ...more,
});
