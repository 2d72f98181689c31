import { expect } from 'chai';
import { assertBoard } from '../../cli/testing/index.js';
import { DIRECTIONS } from '../../shared/engine/grid.js';
import { SHIPPED_GAMES } from '../../shared/games/shipped.js';
import { drawLevel } from '../../shared/index.js';

/**
 * Plays `keys` with scripted dice: each draw is a direction's name or a number. Once they run out,
 * monsters draw "up". `counts` tells how many outcomes each draw had.
 */
export function enact({ before, keys, draws = [], diagonal = false, floors, arrange = {} }) {
  const level = drawLevel(before);
  const ruleset = SHIPPED_GAMES.rulesetOf(level);
  const [unused, counts] = [[...draws], []];
  const dice = {
    below(count) {
      counts.push(count);
      const draw = unused.shift() ?? 0;
      return typeof draw === 'number' ? draw : DIRECTIONS.findIndex(({ name }) => name === draw);
    },
  };
  let turn = {
    state: {
      ...ruleset.start(level, { floors: floors ?? level.floors.length, diagonal }),
      ...arrange,
    },
    status: 'playing',
    events: [],
  };
  let refusal;
  for (const key of keys) {
    const stepped = ruleset.step(turn.state, key, dice);
    if (stepped.ok) turn = stepped.value;
    else refusal = stepped.message;
  }
  return {
    ...ruleset.show(turn.state),
    status: turn.status,
    events: turn.events.map(({ type }) => type),
    refusal,
    counts,
    unused,
  };
}

/** One test for each drawn scenario. */
export function scenarios(table) {
  for (const [
    title,
    { after, status = 'playing', events, refusal, info = [], counts, ...setup },
  ] of Object.entries(table)) {
    it(title, () => {
      const result = enact(setup);
      assertBoard(result, after);
      expect(result).to.deep.include({
        status,
        refusal,
        unused: [],
        ...(events && { events }),
        ...(counts && { counts }),
      });
      expect(result.info).to.include.members(info);
    });
  }
}
