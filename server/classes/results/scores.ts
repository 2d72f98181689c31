import type { Caller } from '../../basics/caller.js';
import { inSlices } from '../../basics/slices.js';
import type { Games } from '../../games/games.js';
import type { LiveGame } from '../../games/live-game.js';
import type { Attempt, AttemptOutcome, Round, Student } from '../state/class-state.js';

/** How one attempt stands. */
export interface Score extends AttemptOutcome {
  readonly student: string;
  readonly game: string;
  readonly round: number | null;
  /** For a cast: the rules that it broke. */
  readonly broken?: readonly string[] | undefined;
}

export interface Ranked {
  readonly student: Student;
  readonly score: Score;
  /** Null for somebody who has not moved, or whose game others have steered. */
  readonly rank: number | null;
  /** How many attempts the student has made in the round. */
  readonly attempts: number;
}

/** A student, with their attempts in one round. */
export interface StudentAttempts {
  readonly student: Student;
  readonly attempts: readonly Attempt[];
}

export function scoreOf({ id, state: { created, game, clock, kind, isSteered } }: LiveGame): Score {
  const { status, turn, ruleset, state } = game;
  return {
    student: created.class?.student ?? '',
    game: id,
    round: created.class?.round ?? null,
    level: created.level.name,
    source: created.source,
    options: created.options,
    startedAt: created.at,
    status,
    turns: turn,
    progress: status === 'won' ? 1 : Math.floor(ruleset.progress(state) * 1000) / 1000,
    seconds: Math.round(clock.ms / 1000),
    isSteered: isSteered || undefined,
    broken: kind.brokenIn?.(game),
  };
}

function hasMoved({ status, turns }: Score): boolean {
  return turns > Number(status === 'quit');
}

/** Wins come first, by fewest turns; the rest go by progress, and games without a move come last. After those come the steered ones. */
export function compareScores(a: Score, b: Score): number {
  if (a.isSteered !== b.isSteered) return a.isSteered ? 1 : -1;
  if (a.status === 'won' && b.status === 'won') return a.turns - b.turns;
  return (
    Number(b.status === 'won') - Number(a.status === 'won') ||
    Number(hasMoved(b)) - Number(hasMoved(a)) ||
    b.progress - a.progress
  );
}

/** Scores a class's attempts. It loads only a game that has no kept outcome. */
export class Scores {
  /** The games that could not be opened when they were last wanted. */
  readonly unreadable = new Set<string>();

  /** `keep` is given each finished game that had to be loaded, so that it need not be again. */
  constructor(
    private readonly games: Games,
    private readonly keep: (score: Score) => void,
  ) {}

  /** Leaves out a game that is missing or unreadable. */
  async of({ student, attempts }: StudentAttempts, caller?: Caller): Promise<Score[]> {
    const scores = await inSlices(
      attempts,
      ({ game, round, outcome }): Score | Promise<Score | undefined> =>
        outcome ? { student: student.id, game, round, ...outcome } : this.load(game),
      { caller },
    );
    return scores.filter((score) => score !== undefined);
  }

  /** Under a shared seed, a later attempt is played knowing the monsters, so only the first counts. */
  async ranking(
    players: readonly StudentAttempts[],
    round: Round,
    caller?: Caller,
  ): Promise<Ranked[]> {
    const best: Omit<Ranked, 'rank'>[] = [];
    for (const { student, attempts } of players) {
      const counted = round.seed === undefined ? attempts : attempts.slice(0, 1);
      const [score] = (await this.of({ student, attempts: counted }, caller)).sort(compareScores);
      if (score) best.push({ student, score, attempts: attempts.length });
    }
    const ranked: Ranked[] = [];
    for (const { student, score, attempts } of best.sort((a, b) =>
      compareScores(a.score, b.score),
    )) {
      const ahead = ranked.at(-1);
      const rank =
        ahead && compareScores(ahead.score, score) === 0 ? ahead.rank : ranked.length + 1;
      ranked.push({
        student,
        score,
        attempts,
        rank: hasMoved(score) && !score.isSteered ? rank : null,
      });
    }
    return ranked;
  }

  private async load(gameId: string): Promise<Score | undefined> {
    const followed = this.games.followed(gameId);
    const score = followed
      ? scoreOf(followed)
      : await this.games.useIfReadable(gameId, (live) => live && scoreOf(live));
    this.unreadable[score ? 'delete' : 'add'](gameId);
    if (score && score.status !== 'playing') this.keep(score);
    return score;
  }
}

/** A student's attempts in one round, or outside rounds. */
export function attemptsIn(student: Student, round: number | null): StudentAttempts {
  return { student, attempts: student.attempts.filter((attempt) => attempt.round === round) };
}
