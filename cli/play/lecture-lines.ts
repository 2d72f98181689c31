import type { GameSession } from '@mazecast/client';
import { formatSquare } from '@mazecast/shared/engine/grid';
import { percent } from '@mazecast/shared/odds/chance';

/** What the instructor is doing with the game in the spotlight, in words. */
export function lectureLines(game: GameSession): string[] {
  const { rewound, rings = [], steerer, question } = game.latest('lecture') ?? {};
  const result = question?.result?.map(
    ({ key, votes, chance }) =>
      `${key}: ${votes}${chance === null ? '' : ` (${percent(chance)} to win)`}`,
  );
  return [
    rewound && `The instructor shows turn ${rewound.turn} of ${game.board.turn}.`,
    rings.length > 0 && `Look at ${rings.map((ring) => formatSquare(ring)).join(' and at ')}.`,
    steerer && `${steerer.name ?? 'The instructor'} has the controls.`,
    question &&
      (result
        ? `The hall said ${result.join('  ')}`
        : `The hall is asked for the next move: ${question.choices.join(', ')}.`),
  ].filter((line) => typeof line === 'string');
}
