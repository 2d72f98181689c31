import { percent } from '@mazecast/shared/odds/chance';
import type { GameSession, Message } from '../../sdk/index.js';
import { ARROW_SIGNS } from '../game/pad.js';

export type Question = NonNullable<Message<'lecture'>['question']>;

/** As in "← left". */
export function moveName(game: GameSession, key: string): string {
  const name = game.joined.guide.commands.find((command) => command.key === key)?.name ?? key;
  return [ARROW_SIGNS[key], name].filter(Boolean).join(' ');
}

export function titleOf(game: GameSession, { turn }: Question): string {
  return turn < game.board.turn ? 'Which move is best here?' : 'Which move next?';
}

/** The count comes a moment after its question, so it may still be that of the last one. */
function countOf(game: GameSession, question: Question): { answers: number; students: number } {
  const hall = game.latest('audience')?.hall;
  const answers = hall?.question === question.number ? hall.answers : 0;
  return { answers, students: hall?.students ?? 0 };
}

/** The hall's question, for somebody who does not answer it. */
export function QuestionCard({ game }: { game: GameSession }) {
  const question = game.latest('lecture')?.question;
  if (!question) return null;
  return (
    <section class="question" aria-label="The hall's answers">
      <h2>{titleOf(game, question)}</h2>
      {question.result ? <Result {...{ game, question }} /> : <Count {...{ game, question }} />}
    </section>
  );
}

interface Props {
  readonly game: GameSession;
  readonly question: Question;
}

export function Count({ game, question }: Props) {
  const { answers, students } = countOf(game, question);
  const { number, seconds } = question;
  const played = game.latest('lecture')?.played;
  return (
    <>
      <p class="count">
        <b>{`${answers} of ${students}`}</b> have answered
      </p>
      {seconds !== undefined && (
        <p class="meter">
          <span
            key={number}
            class={answers > 0 ? 'countdown' : undefined}
            style={{ '--seconds': `${seconds}s` }}
          />
        </p>
      )}
      {seconds !== undefined && played && (
        <p class="last-played">{`Last move: ${moveName(game, played.key)}, by ${played.votes} of ${played.of}`}</p>
      )}
    </>
  );
}

export function Result({
  game,
  question: { result = [] },
  own,
}: Props & { own?: string | undefined }) {
  const most = Math.max(1, ...result.map(({ votes }) => votes));
  const best = Math.max(0, ...result.map(({ chance }) => chance ?? 0));
  // A difference that is too small to be shown is none to the hall.
  const equalsBest = (chance: number | null): boolean =>
    chance !== null && percent(chance) === percent(best);
  const isTie = result.every(({ chance }) => equalsBest(chance));
  const isBest = (chance: number | null): boolean => !isTie && equalsBest(chance);
  return (
    <>
      <ol class="result">
        {result.map(({ key, votes, chance }) => (
          <li class={isBest(chance) ? 'best' : undefined}>
            <b>
              {moveName(game, key)}
              {key === own && <small> (yours)</small>}
            </b>
            <span class="meter">
              <span style={{ width: `${(100 * votes) / most}%` }} />
            </span>
            <b class="tally">
              {`${votes}`}
              <span class="unseen">{votes === 1 ? ' vote' : ' votes'}</span>
            </b>
            {chance !== null && (
              <span class="chance">{`${percent(chance)} to win${isBest(chance) ? ' ★' : ''}`}</span>
            )}
          </li>
        ))}
      </ol>
      {isTie && <p class="hint">Here every move has the same chance.</p>}
    </>
  );
}
