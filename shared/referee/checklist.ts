import { Budget, CutShort } from './budget.js';
import { Ledger, type Probed } from './ledger.js';
import type { RuleVerdict } from './verdict.js';
import { checkPlaying } from './playing.js';
import type { Program } from './program.js';
import type { Probe, Referee } from './referee.js';
import { Tester, type Examination } from './tester.js';
import { FalseEnding } from './trial.js';

export interface ChecklistTerms {
  /** The rules to give a verdict on. */
  readonly wanted: readonly string[];
  readonly skipped: readonly string[];
  /** Variants that count as faults. */
  readonly faults: readonly string[];
  /** Rules that are not finished by then are `unknown`. */
  readonly timeLimitMs: number;
  readonly onStep?: ((what: string) => void) | undefined;
  /** Told how the rules stand whose probes are over. What is seen later may still change that. */
  readonly onVerdicts?: ((soFar: readonly RuleVerdict[]) => void) | undefined;
}

export interface Checklist {
  readonly rules: readonly RuleVerdict[];
  /** Set if the program does not play. */
  readonly problem?: string;
}

/** One probe to run. Free play is for no rule. */
interface Task {
  readonly rule: string | undefined;
  readonly probe: Probe;
}

/** A monster that gets in the way may not do so the next time. */
const MOST_TRIES = 3;
const MOST_FALSE_ENDINGS = 30;

/** Probes each rule, watches some free play, and gives the verdicts in the order of the rules. */
export async function runChecklist(
  referee: Referee,
  program: Program,
  terms: ChecklistTerms,
): Promise<Checklist> {
  const { wanted, skipped, onStep, onVerdicts } = terms;
  const examination = { referee, program, skipped, falseEndings: new Set<string>() };
  const deadline = program.now() + terms.timeLimitMs;
  const run = (task: Task): Promise<Probed> =>
    tryProbe(examination, task, () => program.now() > deadline);

  const playing = await run({ rule: undefined, probe: (tester) => checkPlaying(referee, tester) });
  const refusal = playing.trials
    .at(-1)
    ?.findings.find(({ message }) => message === playing.outcome);
  if (refusal) {
    const { rule: id, message, evidence } = refusal;
    return { rules: [{ id, verdict: 'fail', message, evidence }], problem: message };
  }

  const sample = { name: 'sample', ruleset: referee.ruleset.id, floors: referee.sample };
  const probed: Probed[] = [];
  const runAll = async (tasks: readonly Task[]): Promise<void> => {
    const running: Promise<Probed>[] = [];
    const [left, ended] = [new Set(tasks), [...probed]];
    const noteEnd = (task: Task, result?: Probed): void => {
      left.delete(task);
      if (result) ended.push(result);
      const isOpen = (id?: string): boolean => [...left].some(({ rule }) => rule === id);
      if (!onVerdicts || task.rule === undefined || isOpen(task.rule)) return;
      const ledger = new Ledger(referee, ended, terms);
      const over = referee.rules.filter(({ id }) => wanted.includes(id) && !isOpen(id));
      onVerdicts(over.map((rule) => ledger.verdictOn(rule)));
    };
    const runAndTell = async (task: Task): Promise<Probed> => {
      const result = await run(task);
      noteEnd(task, result);
      return result;
    };
    for (const task of tasks) {
      if (probed.some((each) => each.rule === task.rule && isSettled(each))) {
        noteEnd(task);
        continue;
      }
      onStep?.(task.rule ?? 'free play');
      if (!program.isSideBySide) await program.spreadIfSleepy(sample);
      if (program.isSideBySide) running.push(runAndTell(task));
      else probed.push(await runAndTell(task));
    }
    probed.push(...(await Promise.all(running)));
  };
  const tasksFor = (ids: readonly string[]): Task[] =>
    referee.rules
      .filter(({ id }) => ids.includes(id) && !skipped.includes(id))
      .filter(({ id }) => !probed.some(({ rule }) => rule === id))
      .flatMap(({ id, probes }) => probes.map((probe) => ({ rule: id, probe })));

  const freePlay = referee.freePlay.map((probe) => ({ rule: undefined, probe }));
  for (let tasks = [...tasksFor(wanted), ...freePlay]; ;) {
    await runAll(tasks);
    const ledger = new Ledger(referee, probed, terms);
    // Where only some rules are wanted, one of the others may be the real cause of a fault.
    tasks = tasksFor(ledger.possibleCausesOf(wanted));
    if (tasks.length > 0) continue;
    const rules = referee.rules.filter(({ id }) => wanted.includes(id));
    return { rules: rules.map((rule) => ledger.verdictOn(rule)) };
  }
}

async function tryProbe(
  examination: Examination,
  { rule, probe }: Task,
  isLate: () => boolean,
): Promise<Probed> {
  const budget = new Budget(isLate);
  for (let tries = 1; ;) {
    const tester = new Tester(examination, budget);
    const { trials } = tester;
    try {
      const probed = { rule, trials, outcome: await probe(tester) };
      const isBlind = trials.some(({ hasSeenBoard }) => !hasSeenBoard);
      if (probed.outcome !== false || isSettled(probed) || isBlind || tries++ === MOST_TRIES)
        return probed;
    } catch (error) {
      if (error instanceof CutShort) return { rule, trials: [], outcome: error.message };
      if (!(error instanceof FalseEnding)) throw error;
      if (examination.falseEndings.size > MOST_FALSE_ENDINGS)
        return { rule, trials: [], outcome: 'The referee could not tell when a game had ended.' };
    } finally {
      await tester.stop();
    }
  }
}

/** Whether more runs could not change the rule's verdict. Those of a program that hangs would also be slow. */
function isSettled({ rule, trials }: Probed): boolean {
  return (
    rule !== undefined &&
    trials.some(({ findings }) =>
      findings.some(
        (each) => each.breakdown !== undefined || (each.verdict === 'fail' && each.rule === rule),
      ),
    )
  );
}
