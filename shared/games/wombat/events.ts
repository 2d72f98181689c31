import { counted } from '../../basics/text.js';
import type { GameEvent } from '../../engine/scene.js';

export const EVENTS = {
  wall: { type: 'bumped', text: 'There is a wall that way.', tone: 'plain' },
  locked: { type: 'door-locked', text: 'The door is locked, and you have no key.', tone: 'plain' },
  opened: { type: 'door-opened', text: 'The door opens.', tone: 'good' },
  key: { type: 'key-taken', text: 'You picked up a key.', tone: 'good' },
  apple: { type: 'apple-taken', text: 'You picked up an apple.', tone: 'plain' },
  teleported: { type: 'teleported', text: 'You were teleported.', tone: 'plain' },
  onLadder: { type: 'on-ladder', text: 'A ladder. Press u to climb it.', tone: 'plain' },
  noLadder: { type: 'no-ladder', text: 'There is no ladder here.', tone: 'plain' },
  topFloor: {
    type: 'top-floor',
    text: 'This is the last floor: the ladder leads nowhere.',
    tone: 'plain',
  },
  climbed: { type: 'climbed', text: 'You climbed to the next floor.', tone: 'good' },
  won: { type: 'won', text: 'You found the way out.', tone: 'good' },
  newWombat: { type: 'wombat-appeared', text: 'Another wombat appears.', tone: 'plain' },
  caught: { type: 'caught', text: 'A wombat caught you.', tone: 'bad' },
} as const satisfies Record<string, GameEvent>;

export function handsFull(keys: number): GameEvent {
  return {
    type: 'key-left',
    text: `You cannot carry more than ${counted(keys, 'key')}.`,
    tone: 'plain',
  };
}
