import { directionOf, tileAt } from '../../engine/grid.js';
import type { Dice } from '../../engine/random.js';
import type { Turn } from '../../engine/ruleset.js';
import { EVENTS } from './events.js';
import { TILE } from './format.js';
import { walk, type Action } from './player.js';
import { enterFloor, isOnLastFloor, type DungeonState } from './state.js';
import { isCaught, moveWombats, placeNewWombat } from './wombats.js';

export const CLIMB_KEY = 'u';

/** Never refuses: a move that goes nowhere is still a step, and is how one waits. */
export function stepDungeon(before: DungeonState, key: string, dice: Dice): Turn<DungeonState> {
  const direction = directionOf(key);
  const onLadder = tileAt(before.terrain, before.player) === TILE.ladder;
  if (!direction && onLadder && !isOnLastFloor(before)) {
    const state = enterFloor(before.dungeon, before.floorNumber + 1, before);
    return { state, status: 'playing', events: [EVENTS.climbed] };
  }

  const counted = { ...before, steps: before.steps + 1 };
  const action = direction
    ? walk(counted, direction, dice)
    : { state: counted, events: [onLadder ? EVENTS.topFloor : EVENTS.noLadder] };
  if (tileAt(action.state.terrain, action.state.player) === TILE.exit) {
    return { state: action.state, status: 'won', events: [...action.events, EVENTS.won] };
  }
  return wombatsAnswer(action, dice);
}

function wombatsAnswer(action: Action, dice: Dice): Turn<DungeonState> {
  let events = action.events;
  let state = { ...action.state, wombats: moveWombats(action.state, dice) };

  const newcomer = state.steps % state.dungeon.wombatEvery === 0 && placeNewWombat(state, dice);
  if (newcomer) {
    state = { ...state, wombats: [...state.wombats, newcomer] };
    events = [...events, EVENTS.newWombat];
  }

  if (isCaught(state)) {
    state = { ...state, player: state.floor.start };
    // The hint to climb would be wrong for a player who is no longer on the ladder.
    events = [...events.filter((event) => event !== EVENTS.onLadder), EVENTS.caught];
  }
  return { state, status: 'playing', events };
}
