import type { Status } from '@mazecast/shared/engine/scene';
import { Interrupted } from '../basics/failures.js';
import type { Games } from '../games/games.js';
import type { LiveGame } from '../games/live-game.js';
import type { Attempt, Round, Student } from './class-state.js';

/** How one attempt stands. */
export interface Score {
  readonly game: string;
  readonly round: number | null;
  readonly level: string;
  readonly status: Status;
  readonly turns: number;
  readonly progress: number;
  readonly seconds: number;
}

export interface Ranked {
  readonly student: Student;
  readonly score: Score;
  readonly rank: number;
}

export function scoreOf({ id, state: { created, game, movedAt } }: LiveGame): Score {
  const { status, turn, ruleset, state } = game;
  const progress = status === 'won' ? 1 : Math.floor(ruleset.progress(state) * 1000) / 1000;
  const seconds = Math.max(0, Math.round((movedAt - created.at) / 1000));
  return {
    game: id,
    round: created.class?.round ?? null,
    level: created.level.name,
    status,
    turns: turn,
    progress,
    seconds,
  };
}

/** Wins come first, by fewest turns; the rest go by progress. */
export function compareScores(a: Score, b: Score): number {
  if (a.status === 'won' && b.status === 'won') return a.turns - b.turns;
  return Number(b.status === 'won') - Number(a.status === 'won') || b.progress - a.progress;
}

/** Scores a class's attempts. A finished one is loaded once. */
export class Scores {
  private readonly final = new Map<string, Score>();
  private readonly reviewed = new Map<string, { turns: number; givenAway: number | null }>();

  constructor(private readonly games: Games) {}

  /** Leaves out games that retention has deleted. */
  async of(attempts: readonly Attempt[]): Promise<Score[]> {
    const scores: Score[] = [];
    for (const { game: id } of attempts) {
      const live = this.games.followed(id);
      const score =
        this.final.get(id) ??
        (live ? scoreOf(live) : await this.games.use(id, (found) => found && scoreOf(found)));
      if (score && score.status !== 'playing') this.final.set(id, score);
      if (score) scores.push(score);
    }
    return scores;
  }

  /** Null where there are no odds, or the solver is too busy just now. */
  async givenAway({ game: id, turns }: Score): Promise<number | null> {
    const known = this.reviewed.get(id);
    if (known?.turns === turns) return known.givenAway;
    try {
      const review = await this.games.use(id, (live) => live && this.games.reviewOf(live));
      const givenAway = review?.ok ? review.value.givenAway : null;
      this.reviewed.set(id, { turns, givenAway });
      return givenAway;
    } catch (error) {
      if (error instanceof Interrupted) return null;
      throw error;
    }
  }

  /** Under a shared seed, a later attempt is played knowing the monsters, so only the first counts. */
  async ranking(students: readonly Student[], round: Round): Promise<Ranked[]> {
    const entrants = await Promise.all(
      students.map(async (student) => {
        const attempts = student.attempts.filter((attempt) => attempt.round === round.number);
        const [score] = (
          await this.of(round.seed === undefined ? attempts : attempts.slice(0, 1))
        ).sort(compareScores);
        return score ? [{ student, score }] : [];
      }),
    );
    const ranked: Ranked[] = [];
    for (const entrant of entrants.flat().sort((a, b) => compareScores(a.score, b.score))) {
      const ahead = ranked.at(-1);
      ranked.push({
        ...entrant,
        rank:
          ahead && compareScores(ahead.score, entrant.score) === 0 ? ahead.rank : ranked.length + 1,
      });
    }
    return ranked;
  }
}
