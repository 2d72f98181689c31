import type { Referee } from './referee.js';
import type { Tester } from './tester.js';

const KEYS = 'dsawDSAW';

/**
 * Every rule is about a game that is being played, so none can hold for a program that only draws.
 * Gives the fault in plain words, which the last trial then holds too.
 */
export async function checkPlaying(
  { sample, movesRule }: Referee,
  tester: Tester,
): Promise<true | string> {
  let trial = await tester.start(sample);
  for (const key of KEYS) {
    // One key may be at fault, and must not take the others with it.
    if (!trial.isOn && trial.keys !== '' && key === key.toLowerCase())
      trial = await tester.start(sample);
    await trial.press(key);
    if (trial.hasMoved) return true;
  }
  const { breakdown } = trial.shown;
  const ending = breakdown?.what ?? 'ends';
  const what =
    trial.keys === ''
      ? `draws its level, and ${ending} before it has taken a key`
      : trial.isOn
        ? 'never draws the player on another square, whichever of w, a, s and d is typed'
        : `${ending} on the first move, whichever of w, a, s and d is typed`;
  const message = `The program does not play the game: it ${what}.`;
  trial.accuse(movesRule, message);
  return message;
}
