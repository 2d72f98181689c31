/** The rules that every game has, beside those of its own events and refusals. */
export const RULE = {
  shown: 'board-shown',
  moves: 'moves',
  unknownKey: 'unknown-key',
  quit: 'quit',
  chances: 'chances',
} as const;
