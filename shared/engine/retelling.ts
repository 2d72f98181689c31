// A board's words speak to its player. These are the same words for somebody who is only looking on.
import { describeEvent, type GameEvent, type GameView } from './scene.js';

/** Stands for the player, so that each client can set the name in its own way. */
export const PLAYER = '\0';

const VERBS: Partial<Record<string, string>> = { ' were': ' was', ' are': ' is', ' have': ' has' };
const LAST_LINES = {
  playing: `${PLAYER} is to move.`,
  won: `${PLAYER} wins!`,
  lost: `${PLAYER} has lost.`,
  quit: `${PLAYER} has quit.`,
  ended: undefined,
};

/** A last sentence that tells the player what to do is left out. */
export function retellEvent(event: GameEvent): string {
  if (event.rule !== undefined) return describeEvent(event);
  return event.text
    .replace(/(?<=[.!]) (Now|Press) .*$/, '')
    .replace(/\byou( were| are| have)?\b/gi, (_, verb: string) => PLAYER + (VERBS[verb] ?? ''));
}

/** A cast's last line speaks of its program already, unless that has been won or lost. */
export function retellLastLine({ status, info, broken }: GameView): string {
  const isOfProgram = broken && (status === 'playing' || status === 'quit');
  return (isOfProgram ? undefined : LAST_LINES[status]) ?? info.at(-1) ?? '';
}

/** For a player who has given no name. */
export function withoutName(text: string): string {
  return text.replace(PLAYER, (_, at: number) => (at === 0 ? 'The player' : 'the player'));
}
