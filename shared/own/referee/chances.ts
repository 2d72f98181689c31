// The probe for `chances`.
import { CutShort } from '../../referee/budget.js';
import { CLOCK_TICK_MS } from '../../referee/clock.js';
import type { Atlas, Route } from './atlas.js';
import { Frequencies } from './frequencies.js';
import { RULE } from './ids.js';
import { Pilot, type OwnTrial } from './pilot.js';
import type { OwnTester } from './probes.js';

/** Whether a program draws anew in each run, in each second, or never. */
type Seeding = 'run' | 'second' | 'never';

/** For wandering, and for each event. */
const STEPS = 100_000;
/** Wandering goes on past its `keys` only while something looks amiss. */
const WANDERING = { keys: 2000, mostKeys: 20_000, mostRuns: 500 };
/** A run is left once so many keys have had no chance in them. */
const DULL_KEYS = 10;
/** It is given up early if it has never been counted. */
const RUNS_FOR_KIND = { most: 1000, uncounted: 20 };
const MOST_RESTS = 12;
const MOST_BARREN_RUNS = 20;
const COMPARED_RUNS = 16;
const LEAST_TURNS = 30;

export async function probeChances(atlas: Atlas, tester: OwnTester): Promise<boolean | string> {
  const { rules, levels, kinds } = atlas;
  const routes = kinds
    .flatMap((kind) => atlas.routesTo(kind).find(({ chance }) => chance < 1 - 1e-9) ?? [])
    .map((route) => ({ ...route, wanted: [] }));
  const frequencies = new Frequencies(rules);
  const runs = new Runs(tester, await seedingOf(atlas, routes[0], tester));
  let [dullKeys, isOpen] = [0, true];
  const newPilot = (): Pilot => {
    const pilot = new Pilot(rules, RULE.chances, STEPS);
    pilot.onTurn = (trial) => {
      const { last } = trial.state;
      dullKeys = last?.outcomes.length === 1 ? dullKeys + 1 : 0;
      if (!last || !runs.isNewDraw(last.fitting[0]?.draws ?? 0)) return;
      frequencies.add(last, trial.keys.slice(-1));
      const { complaint } = frequencies;
      if (complaint) trial.accuse(RULE.chances, complaint, undefined, [RULE.moves]);
    };
    return pilot;
  };
  const note = ({ findings, state }: OwnTrial): boolean =>
    (isOpen &&= findings.length === 0 && !state.obstacle);

  const wander = async (): Promise<void> => {
    let [pilot, keys] = [newPilot(), 0];
    const wantsMore = (): boolean =>
      isOpen && keys < (frequencies.isSuspect ? WANDERING.mostKeys : WANDERING.keys);
    for (let run = 0; run < WANDERING.mostRuns && wantsMore() && !runs.isExhausted; run++) {
      if (pilot.isSpent && !frequencies.isSuspect) return;
      if (pilot.isSpent) pilot = newPilot();
      const trial = await runs.start(levels[run % levels.length] ?? []);
      for (
        dullKeys = 0;
        dullKeys < DULL_KEYS &&
        pilot.canGoOn(trial) &&
        trial.keys.length < WANDERING.keys / levels.length;
      )
        await pilot.wander(trial, 1, false);
      keys += trial.keys.length;
      note(trial);
    }
  };
  const repeat = async (route: Route): Promise<void> => {
    const pilot = newPilot();
    const wantsMore = (): boolean =>
      isOpen && !pilot.isSpent && !frequencies.hasCleared(route.kind);
    for (
      let run = 0;
      run < RUNS_FOR_KIND[frequencies.hasCounted(route.kind) ? 'most' : 'uncounted'] &&
      wantsMore() &&
      (run === 0 || runs.canDrawAnew);
      run++
    ) {
      const trial = await runs.start(route.level);
      for (let isAtStart = true; (await pilot.steer(trial, route, isAtStart)) && wantsMore();)
        isAtStart = false;
      note(trial);
    }
  };
  try {
    await wander();
    for (const route of routes) await repeat(route);
  } catch (error) {
    // It takes what turns it can get, so the limit of time is just another end.
    if (!(error instanceof CutShort) || frequencies.turns < LEAST_TURNS) throw error;
  }
  const obstacle = tester.trials.find(({ state }) => state.obstacle)?.state.obstacle;
  if (obstacle ?? tester.trials.some(({ findings }) => findings.length > 0))
    return obstacle ?? false;
  const { doubt } = frequencies;
  if (doubt) return `${doubt} That is unlikely, but the program gave too few draws to be sure.`;
  return (
    frequencies.turns >= LEAST_TURNS ||
    `It could not be put to the test, because only ${frequencies.turns} turns were left to chance.`
  );
}

/** It types the same keys in run after run. Where the clock is the seed, the answers change at most once a second. */
async function seedingOf(
  { rules, levels }: Atlas,
  route: Route | undefined,
  tester: OwnTester,
): Promise<Seeding> {
  const { program } = tester;
  const trace = async (): Promise<string> => {
    const [pilot, boards] = [new Pilot(rules, '', STEPS / 40), [] as string[]];
    pilot.onTurn = ({ state }) => boards.push(JSON.stringify(state.guesses[0].held.state));
    const trial = await tester.start([route?.level ?? levels[0] ?? []]);
    if (route) await pilot.steer(trial, route);
    await pilot.wander(trial, 10, false);
    return boards.join();
  };
  const began = program.now();
  let [last, changes] = [await trace(), 0];
  for (let run = 1; run <= COMPARED_RUNS + 2; run++) {
    if (run > COMPARED_RUNS && changes > 0) break;
    if (run > COMPARED_RUNS) await program.rest(CLOCK_TICK_MS);
    const next = await trace();
    [last, changes] = [next, changes + Number(next !== last)];
    if (changes > Math.ceil((program.now() - began) / 1000) + 1) return 'run';
  }
  return changes > 0 ? 'second' : 'never';
}

/** Runs with one seed draw alike, and a draw that is counted twice could convict a correct program. */
class Runs {
  private drawn = 0;
  /** So many of this seed's first draws have been counted. */
  private counted = 0;
  private startedAt = -Infinity;
  private rests = 0;
  private barrenRuns = 0;

  constructor(
    private readonly tester: OwnTester,
    private readonly seeding: Seeding,
  ) {}

  get canDrawAnew(): boolean {
    return this.seeding === 'run' || (this.seeding === 'second' && this.rests < MOST_RESTS);
  }

  /** Even with a fixed seed, a run that outlasts the earlier ones comes to new draws. */
  get isExhausted(): boolean {
    return !this.canDrawAnew && this.barrenRuns >= MOST_BARREN_RUNS;
  }

  async start(level: readonly string[]): Promise<OwnTrial> {
    const { program } = this.tester;
    const wait = this.startedAt + CLOCK_TICK_MS - program.now();
    const isAnew = this.canDrawAnew;
    if (isAnew && this.seeding === 'second' && wait > 0) {
      this.rests++;
      await program.rest(wait);
    }
    const trial = await this.tester.start([level]);
    this.barrenRuns++;
    // Java's first draw hardly changes from one millisecond's seed to the next, so it is not counted.
    [this.drawn, this.counted, this.startedAt] = [0, isAnew ? 1 : this.counted, program.now()];
    return trial;
  }

  isNewDraw(draws: number): boolean {
    const isNew = this.drawn >= this.counted;
    if (isNew && draws > 0) this.barrenRuns = 0;
    this.drawn += draws;
    this.counted = Math.max(this.counted, this.drawn);
    return isNew;
  }
}
