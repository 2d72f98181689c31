import { expect } from 'chai';
import { retellEvent, withoutName } from '../../shared/engine/retelling.js';
import { EVENTS } from '../../shared/games/wombat/events.js';

describe('an event, retold for a spectator', () => {
  const retold = (event) => withoutName(retellEvent(event));

  it('speaks of the player, and gives no orders', () => {
    const rescued = { text: 'You found the princess. Now get to the exit!' };
    expect(
      [EVENTS.locked, EVENTS.teleported, EVENTS.caught, EVENTS.onLadder, rescued].map(retold),
    ).to.eql([
      'The door is locked, and the player has no key.',
      'The player was teleported.',
      'A wombat caught the player.',
      'A ladder.',
      'The player found the princess.',
    ]);
    expect(Object.values(EVENTS).map(retold).join(' ')).not.to.match(/\byour?\b/i);
  });
});
