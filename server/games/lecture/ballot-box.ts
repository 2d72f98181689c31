import { refuse } from '@mazecast/shared/basics/result';
import { Batch } from '../../basics/batch.js';
import type { Refused } from '../../basics/failures.js';
import type { Journal } from '../../store/journal.js';
import type { GameEntry, GameState } from '../game-state.js';

/** It also bounds how fast a student who keeps changing their mind can make the log grow. */
const GAP_MS = 100;

export const CLOSED = refuse('too-late', 'That question is closed.');

interface Ballot {
  readonly question: number;
  readonly student: string;
  readonly key: string;
  readonly settle: (outcome: Promise<Refused | undefined>) => void;
}

/** Stores the hall's answers, many in one entry. */
export class BallotBox {
  private waiting: Ballot[] = [];
  private readonly batch = new Batch(() => this.store());

  constructor(private readonly journal: Journal<GameState, GameEntry>) {}

  /** Settles once the answer is stored, or has come too late. */
  add(question: number, student: string, key: string): Promise<Refused | undefined> {
    this.batch.request(GAP_MS);
    return new Promise((settle) => this.waiting.push({ question, student, key, settle }));
  }

  private store(): void {
    const ballots = this.waiting;
    this.waiting = [];
    const openQuestion = this.journal.commit((draft) => {
      const question = draft.state.lecture?.question;
      if (!question || question.isRevealed) return undefined;
      const answers = ballots
        .filter((ballot) => ballot.question === question.number)
        .map(({ student, key }) => [student, key] as const);
      if (answers.some(([student, key]) => question.answers.get(student) !== key))
        draft.add({ type: 'answers', answers: Object.fromEntries(answers), at: Date.now() });
      return question.number;
    });
    for (const { question, settle } of ballots)
      settle(openQuestion.then((open) => (open === question ? undefined : CLOSED)));
  }
}
