import { required } from '@mazecast/shared/basics/result';
import type { ClassResults } from '@mazecast/shared/protocol/class-results';
import type { Caller } from '../../basics/caller.js';
import { addTo, runsOf } from '../../basics/groups.js';
import { inSlices } from '../../basics/slices.js';
import type { Games } from '../../games/games.js';
import type { Odds } from '../../odds/odds.js';
import type { LiveClass } from '../live-class.js';
import { studentsByName, type Attempt, type ClassState } from '../state/class-state.js';
import { absencesIn } from './absences.js';
import { givenAwayIn } from './given-away.js';
import { compareScores } from './scores.js';
import type { StudentAttempts, Ranked, Score, Scores } from './scores.js';

export type Row = ClassResults['results'][number];

type Counted = Ranked & { readonly lesson: number };

const REVIEWS_AT_ONCE = 100;

/** Works out a class's results, from the outcomes that it has kept wherever there are any. */
export class Results {
  constructor(
    private readonly games: Games,
    private readonly odds: Odds,
  ) {}

  /**
   * One row for each student and round, and outside rounds for each student, lesson and way of playing
   * a level. It stops if the client leaves.
   */
  async of(liveClass: LiveClass, shareUrl: string, caller: Caller): Promise<ClassResults> {
    const { state } = liveClass;
    const counted = await countedAttempts(state, liveClass.scores, caller);
    const unreviewed = counted
      .map(({ score }) => score)
      .filter(({ givenAway }) => givenAway === undefined);
    const reviewed = await this.review(liveClass, unreviewed, caller);

    const rowOf = ({ student, score, attempts, rank, lesson }: Counted): Row => {
      const { game, round, level, options, status, turns, progress, seconds } = score;
      const { givenAway = reviewed.get(game) ?? null } = score;
      return {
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
        replay: `${shareUrl}/${status === 'playing' ? 'watch' : 'replay'}/${game}`,
        lesson,
        date: new Date(score.startedAt).toISOString(),
        options,
        progress,
        ...(score.givenAway === undefined && !reviewed.has(game) && { unreviewed: true }),
        ...(score.isSteered && { steered: true }),
      };
    };
    const results = await inSlices(counted, rowOf, { caller });
    const absences = await inSlices(absencesIn(state, results), (some) => some, { caller });
    const unreadable = unreadableIn(state, liveClass.scores);
    return { results, absences: absences.flat(), ...(unreadable.length > 0 && { unreadable }) };
  }

  /** For games in play, and for finished ones whose review has not been kept. */
  private async review(
    { outcomes }: LiveClass,
    scores: readonly Score[],
    caller: Caller,
  ): Promise<Map<string, number | null>> {
    const reviewed = new Map<string, number | null>();
    for (const some of runsOf(scores, REVIEWS_AT_ONCE)) {
      const load = ({ game }: Score) => this.games.useIfReadable(game, (live) => live ?? []);
      const lives = (await inSlices(some, load, { caller, atOnce: 10 })).flat();
      for (const [game, givenAway] of await givenAwayIn(lives, this.games, this.odds, caller))
        reviewed.set(game, givenAway);
      for (const score of some.filter(({ status }) => status !== 'playing'))
        outcomes.keep({ ...score, givenAway: reviewed.get(score.game) });
    }
    return reviewed;
  }
}

function unreadableIn(state: ClassState, { unreadable }: Scores): ClassResults['absences'] {
  return (unreadable.size === 0 ? [] : studentsByName(state)).flatMap(({ name, attempts }) =>
    attempts
      .filter(({ game }) => unreadable.has(game))
      .map(({ lesson, round }) => ({ student: name, lesson, round, level: null, date: null })),
  );
}

async function countedAttempts(
  state: ClassState,
  scores: Scores,
  caller: Caller,
): Promise<Counted[]> {
  const [byRound, byLesson] = [
    new Map<number, StudentAttempts[]>(),
    new Map<number, StudentAttempts[]>(),
  ];
  await inSlices(studentsByName(state), (student) => {
    const [inRounds, outside] = [new Map<number, Attempt[]>(), new Map<number, Attempt[]>()];
    for (const attempt of student.attempts)
      addTo(attempt.round === null ? outside : inRounds, attempt.round ?? attempt.lesson, attempt);
    for (const [round, attempts] of inRounds) addTo(byRound, round, { student, attempts });
    for (const [lesson, attempts] of outside) addTo(byLesson, lesson, { student, attempts });
  });

  const counted: Counted[] = [];
  const countLesson = async (lesson: number): Promise<void> => {
    for (const round of state.rounds.filter((each) => each.lesson === lesson))
      for (const ranked of await scores.ranking(byRound.get(round.number) ?? [], round, caller))
        counted.push({ ...ranked, lesson });
    for (const player of byLesson.get(lesson) ?? []) {
      const alike = new Map<string, Score[]>();
      for (const score of await scores.of(player, caller))
        addTo(alike, JSON.stringify([score.source ?? score.level, score.options]), score);
      for (const tries of alike.values()) {
        const score = required(tries.sort(compareScores)[0], 'a try');
        counted.push({
          student: player.student,
          score,
          attempts: tries.length,
          rank: null,
          lesson,
        });
      }
    }
  };
  await inSlices(state.lessons.keys(), (index) => countLesson(index + 1), { caller });
  return counted;
}
