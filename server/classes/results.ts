import { required } from '@mazecast/shared/basics/result';
import type { ClassResults } from '@mazecast/shared/protocol/class-bodies';
import type { Account } from '../basics/account.js';
import { addTo } from '../basics/groups.js';
import { Pacer } from '../basics/pacer.js';
import type { Games } from '../games/games.js';
import type { LiveGame } from '../games/live-game.js';
import type { Odds } from '../odds/odds.js';
import { enrolledStudents } from './class-state.js';
import type { Attempt } from './class-state.js';
import { givenAwayIn } from './given-away.js';
import type { LiveClass } from './live-class.js';
import { compareScores } from './scores.js';
import type { Entrant, Ranked, Score } from './scores.js';

export type Row = ClassResults['results'][number];

type Counted = Omit<Ranked, 'rank'> & { readonly rank: number | null };

const REVIEWS_AT_ONCE = 100;

/** Works out a class's results, from the outcomes that it has kept wherever there are any. */
export class Results {
  constructor(
    private readonly games: Games,
    private readonly odds: Odds,
  ) {}

  /** One row for each student and round, and outside rounds for each student and level. It stops if the client leaves. */
  async of(liveClass: LiveClass, shareUrl: string, account: Account): Promise<Row[]> {
    const pacer = new Pacer(account);
    const counted = await countedAttempts(liveClass, pacer);
    const unreviewed = counted
      .map(({ score }) => score)
      .filter(({ givenAway }) => givenAway === undefined);
    const reviewed = await this.review(liveClass, unreviewed, pacer);

    const rows: Row[] = [];
    for (const { student, score, attempts, rank } of counted) {
      const {
        game,
        round,
        level,
        status,
        turns,
        seconds,
        givenAway = reviewed.get(game) ?? null,
      } = score;
      const replay = `${shareUrl}/${status === 'playing' ? 'watch' : 'replay'}/${game}`;
      rows.push({
        student: student.name,
        game,
        round,
        level,
        attempts,
        status,
        turns,
        seconds,
        givenAway,
        rank,
        replay,
      });
      if (pacer.isDue) await pacer.pause();
    }
    return rows;
  }

  /** For games in play, and for finished ones whose review has not been kept. */
  private async review(
    { outcomes }: LiveClass,
    scores: readonly Score[],
    pacer: Pacer,
  ): Promise<Map<string, number | null>> {
    const reviewed = new Map<string, number | null>();
    for (let from = 0; from < scores.length; from += REVIEWS_AT_ONCE) {
      const some = scores.slice(from, from + REVIEWS_AT_ONCE);
      const lives: LiveGame[] = [];
      await pacer.each(some, 10, ({ game }) =>
        this.games.useIfReadable(game, (live) => live && lives.push(live)),
      );
      for (const [game, givenAway] of await givenAwayIn(
        lives,
        this.games,
        this.odds,
        pacer.account,
      ))
        reviewed.set(game, givenAway);
      for (const score of some.filter(({ status }) => status !== 'playing'))
        outcomes.keep({ ...score, givenAway: reviewed.get(score.game) });
    }
    return reviewed;
  }
}

async function countedAttempts({ state, scores }: LiveClass, pacer: Pacer): Promise<Counted[]> {
  const students = enrolledStudents(state).sort((a, b) => a.name.localeCompare(b.name));
  const byRound = new Map<number | null, Entrant[]>();
  for (const student of students) {
    const own = new Map<number | null, Attempt[]>();
    for (const attempt of student.attempts) addTo(own, attempt.round, attempt);
    for (const [round, attempts] of own) addTo(byRound, round, { student, attempts });
    await pacer.pause();
  }

  const counted: Counted[] = [];
  for (const round of state.rounds)
    counted.push(...(await scores.ranking(byRound.get(round.number) ?? [], round, pacer)));
  for (const entrant of byRound.get(null) ?? []) {
    const byLevel = new Map<string, Score[]>();
    for (const score of await scores.of(entrant, pacer)) addTo(byLevel, score.level, score);
    for (const tries of byLevel.values()) {
      const score = required(tries.sort(compareScores)[0], 'a try');
      counted.push({ student: entrant.student, score, attempts: tries.length, rank: null });
    }
  }
  return counted;
}
