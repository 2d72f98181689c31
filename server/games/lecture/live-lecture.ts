import { refuse } from '@mazecast/shared/basics/result';
import type { Request } from '@mazecast/shared/protocol/client-messages';
import { INSTRUCTOR } from '@mazecast/shared/protocol/constants';
import type { LectureControl } from '@mazecast/shared/protocol/lecture';
import type { Explain, Refused } from '../../basics/failures.js';
import { time } from '../../basics/time.js';
import type { GameState } from '../game-state.js';
import type { HostGame } from '../host-game.js';
import { stateAt } from '../past-boards.js';
import { BallotBox, CLOSED } from './ballot-box.js';
import { NO_SPOTLIGHT, NOT_STEERING, type GameDraft } from './lecture-plans.js';
import { planAnswerPlayed, planAsk, planHandOver, planReveal, planSteer } from './lecture-plans.js';
import type { Question, Steerer } from './lecture-state.js';

export interface LectureParts {
  readonly maxTurns: number;
  readonly explain: Explain;
  /** Given the state before a commit that may have played turns. */
  readonly noteTurns: (before: GameState) => void;
}

const RETRY_MS = 1000;
const REWIND_MOVED = refuse('too-late', 'The game has been rewound since.');
const NOT_STUDENT = refuse('not-student', 'Only students who have joined the class can answer.');

/** Carries out what the instructor, the hall and whoever has the controls do with a game in the spotlight. */
export class LiveLecture {
  private readonly ballots: BallotBox;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly live: HostGame,
    private readonly parts: LectureParts,
  ) {
    this.ballots = new BallotBox(live.journal);
  }

  apply(control: Exclude<LectureControl, { action: 'hand-over' }>): Promise<Refused | undefined> {
    if (control.action === 'ask') return this.ask(control.seconds);
    return this.commit((draft) => {
      switch (control.action) {
        case 'reveal':
          return planReveal(draft);
        case 'play-answer':
          return planAnswerPlayed(draft, control.key, this.parts.maxTurns);
        case 'rewind':
          draft.add({ type: 'rewind', turn: Math.min(control.turn, draft.state.game.turn) });
          break;
        case 'ring':
          draft.add({ type: 'ring', square: control.square, isRinged: control.ringed ?? true });
          break;
        case 'go-live':
          draft.add({ type: 'go-live' });
      }
      return undefined;
    });
  }

  /** Null gives the controls back to the player. */
  handOver(steerer: Steerer | null): Promise<Refused | undefined> {
    return this.commit((draft) => planHandOver(draft, steerer));
  }

  async steer(viewer: string | undefined, request: Request<'steer'>): Promise<Refused | undefined> {
    const refusal = await this.commit((draft) =>
      planSteer(draft, viewer, request, this.parts.maxTurns),
    );
    return refusal === NO_SPOTLIGHT ? NOT_STEERING : refusal;
  }

  async answer(
    question: Question,
    viewer: string | undefined,
    { key, turn }: Request<'vote'>,
  ): Promise<Refused | undefined> {
    if (viewer === undefined || viewer === INSTRUCTOR) return NOT_STUDENT;
    if (question.isRevealed || (turn ?? question.turn) !== question.turn) return CLOSED;
    if (!question.choices.includes(key))
      return refuse('blocked', `Vote for one of: ${question.choices.join(', ')}.`);
    return this.ballots.add(question.number, viewer, key);
  }

  /** For whenever the game or its audience has changed. Each node with somebody in the game keeps time, and the first to store the move wins. */
  keepTime(leastMs = 0): void {
    time.clearTimeout(this.timer);
    const { lecture, paused } = this.live.state;
    const { number, seconds, firstAnswerAt } = lecture?.question ?? {};
    if (seconds === undefined || firstAnswerAt === undefined || paused || !this.live.isAttended)
      return;
    const play = (): void => {
      this.commit((draft) => {
        const now = draft.state.lecture?.question;
        const isDue = now?.number === number && now?.seconds !== undefined;
        return isDue ? planAnswerPlayed(draft, undefined, this.parts.maxTurns) : undefined;
      }).catch((error: unknown) => {
        this.parts.explain(error);
        this.keepTime(RETRY_MS);
      });
    };
    const leftMs = Math.min(seconds * 1000, firstAnswerAt + seconds * 1000 - Date.now());
    this.timer = time.setTimeout(play, Math.max(leastMs, leftMs)).unref();
  }

  /** Tries again if the rewind has moved while its turn was being folded. */
  private async ask(seconds: number | undefined): Promise<Refused | undefined> {
    const { journal } = this.live;
    const turn = journal.state.lecture?.rewoundTo;
    const past = turn === undefined ? undefined : await stateAt(journal, turn);
    const refusal = await this.commit((draft) =>
      draft.state.lecture?.rewoundTo === turn
        ? planAsk(draft, (past ?? draft.state).game, seconds)
        : REWIND_MOVED,
    );
    return refusal === REWIND_MOVED ? this.ask(seconds) : refusal;
  }

  private async commit(
    plan: (draft: GameDraft) => Refused | undefined,
  ): Promise<Refused | undefined> {
    let before = this.live.state;
    const refusal = await this.live.journal.commit((draft) => {
      before = draft.state;
      return before.lecture ? plan(draft) : NO_SPOTLIGHT;
    });
    this.parts.noteTurns(before);
    return refusal;
  }
}
