import { setTimeout as sleep } from 'node:timers/promises';
import type { Client, PlayedGame, WatchedGame } from '@mazecast/client';

/** Answers trickle in over this long, as a hall's do. */
const THINKING_MS = 3000;

/** Has a rehearsal's bot watch the spotlight and answer at random, until its game is closed. */
export function answerQuestions(client: Client, own: PlayedGame): void {
  let watching: Promise<WatchedGame | undefined> | undefined;
  const stop = (): void => void watching?.then((game) => game?.close());
  const follow = (): void => {
    stop();
    const id = own.latest('spotlight')?.game;
    watching =
      id && id !== own.id
        ? // If that fails, the spotlight has moved on already.
          client.watch(id, { key: own.student, follow: false }).then(answerIn, () => undefined)
        : undefined;
  };
  own.on('spotlight', follow);
  own.on('connection', ({ state }) => state === 'closed' && stop());
  follow();
}

function answerIn(game: WatchedGame): WatchedGame {
  let answered = 0;
  const answer = async (): Promise<void> => {
    const { number = 0, choices = [], seconds = Infinity } = game.latest('lecture')?.question ?? {};
    if (number <= answered) return;
    answered = number;
    await sleep(Math.random() * Math.min(THINKING_MS, seconds * 500), undefined, { ref: false });
    await game.vote(choices[Math.floor(Math.random() * choices.length)] ?? '');
  };
  const answerQuietly = (): void => void answer().catch(() => undefined);
  game.on('lecture', answerQuietly);
  answerQuietly();
  return game;
}
