import { useState } from 'preact/hooks';
import { INSTRUCTOR } from '@mazecast/shared/protocol/constants';
import type { WatchedGame } from '../../sdk/index.js';
import { VoteCard } from '../game/audience.js';
import { useMoveKeys } from '../game/keys.js';
import { Pad } from '../game/pad.js';
import { recall, remember } from '../memory.js';
import { Count, moveName, Result, titleOf, type Question } from './question.js';
import { isSteering, SteeringPad } from './steering.js';

/** What a spectator can do with the game in the spotlight: steer it, answer the hall's question, or vote. */
export function Ballot({ game, isRewound }: { game: WatchedGame; isRewound: boolean }) {
  const { question, rewound } = game.latest('lecture') ?? {};
  if (isSteering(game)) return <SteeringPad game={game} />;
  if (question) return <Answering {...{ game, question }} />;
  const { legal, broken } = game.board;
  return (
    <VoteCard
      game={game}
      isRewound={isRewound || rewound !== undefined}
      allowed={broken ? undefined : legal}
    />
  );
}

interface Answer {
  readonly question: string;
  readonly chosen?: string | undefined;
  readonly counted?: string | undefined;
  readonly refusal?: string;
}

/** Outside the view, which goes away for a moment whenever the connection comes back. */
let lastAnswer: Answer = { question: '' };

function Answering({ game, question }: { game: WatchedGame; question: Question }) {
  const [, redraw] = useState(lastAnswer);
  const id = `${game.viewer ?? ''} ${game.id} ${question.number}`;
  if (lastAnswer.question !== id) {
    const { question: asked, key } = recall('answer') ?? {};
    lastAnswer = { question: id, ...(asked === id && { chosen: key, counted: key }) };
  }
  const { chosen, counted, refusal } = lastAnswer;
  const update = (change: Partial<Answer>): void => {
    if (lastAnswer.question === id) redraw((lastAnswer = { ...lastAnswer, ...change }));
  };
  const { guide } = game.joined;
  const { choices, result } = question;
  const isStudent = game.viewer !== undefined && game.viewer !== INSTRUCTOR;
  const canAnswer = isStudent && !result;
  // An answer that is given while the link is down goes out once it is back.
  const answer = (key: string): void => {
    if (!choices.includes(key)) return;
    update({ chosen: key });
    game.vote(key).then(
      (error) => {
        if (!error) remember('answer', { question: id, key });
        update(error ? { refusal: error.message } : { counted: key });
      },
      () => undefined,
    );
  };
  useMoveKeys(guide, canAnswer ? answer : undefined);
  const note = !isStudent
    ? 'Only students who have joined the class can answer.'
    : chosen === undefined
      ? 'Nobody sees your answer.'
      : chosen === counted
        ? `Your answer is in: ${moveName(game, chosen)}.`
        : (refusal ?? 'Sending your answer…');
  return (
    <section class="question" aria-label="The hall's question">
      <h2 aria-live="assertive">{titleOf(game, question)}</h2>
      {result ? (
        <Result game={game} question={question} own={counted} />
      ) : (
        <>
          <Pad
            label="Your answer"
            commands={guide.commands}
            disabled={!canAnswer}
            allowed={choices}
            chosen={chosen ?? null}
            press={answer}
          />
          <p role="status">{note}</p>
          <Count game={game} question={question} />
        </>
      )}
    </section>
  );
}
