import type { Program } from './program.js';
import { Tester, type Referee, type Rule } from './referee.js';
import type { Evidence, Finding, Trial } from './trial.js';

export type Verdict = 'pass' | 'variant' | 'fail' | 'unknown';

export interface RuleVerdict {
  readonly id: string;
  readonly verdict: Verdict;
  readonly message: string;
  /** The ids of the variants that were seen. */
  readonly variants?: readonly string[];
  readonly evidence?: Evidence;
}

export interface ChecklistTerms {
  /** The rules to give a verdict on. */
  readonly wanted: readonly string[];
  readonly skipped: readonly string[];
  /** Variants that count as faults. */
  readonly faults: readonly string[];
  /** Rules that are not begun by then are `unknown`. */
  readonly timeLimitMs: number;
  readonly onRule?: ((id: string) => void) | undefined;
}

/** What one rule's probe came to. */
interface Probed {
  readonly outcome: boolean | string;
  readonly trials: readonly Trial[];
}

/** A monster that gets in the way may not do so the next time. */
const MOST_TRIES = 3;

/** Probes each rule, and gives the verdicts in the order of the rules. */
export async function runChecklist(
  referee: Referee,
  program: Program,
  terms: ChecklistTerms,
): Promise<RuleVerdict[]> {
  const deadline = program.now() + terms.timeLimitMs;
  const probed = new Map<string, Probed>();
  const faultsOf = (id: string): Finding[] =>
    findingsIn(probed.get(id)).filter(({ rule, verdict }) => rule === id && verdict === 'fail');

  const probe = async (id: string): Promise<void> => {
    const rule = referee.rules.find((each) => each.id === id);
    if (!rule || probed.has(id) || terms.skipped.includes(id)) return;
    terms.onRule?.(id);
    const late = {
      outcome: 'The program is too slow: the time for checking it ran out.',
      trials: [],
    };
    probed.set(id, program.now() > deadline ? late : await tryRule(referee, rule, program, terms));
    // Needed only where one rule is run alone: another rule may be the real cause.
    for (const fault of faultsOf(id))
      for (const cause of causesOf(referee, rule, fault)) await probe(cause);
  };
  for (const id of terms.wanted) await probe(id);

  const ledger = new Ledger(referee, probed, terms);
  return referee.rules
    .filter(({ id }) => terms.wanted.includes(id))
    .map((rule) => ledger.verdictOn(rule));
}

async function tryRule(
  referee: Referee,
  rule: Rule,
  program: Program,
  { skipped }: ChecklistTerms,
): Promise<Probed> {
  for (let tries = 1; ; tries++) {
    const tester = new Tester(referee, program, skipped);
    const outcome = await rule.probe(tester).finally(() => tester.stop());
    const { trials } = tester;
    const isSettled = trials.some(
      (trial) =>
        trial.hasFailed(rule.id) || trial.shown.breakdown !== undefined || !trial.hasSeenBoard,
    );
    if (outcome !== false || isSettled || tries === MOST_TRIES) return { outcome, trials };
  }
}

function findingsIn(probed: Probed | undefined): Finding[] {
  return probed?.trials.flatMap(({ findings }) => findings) ?? [];
}

function causesOf(
  { shownRule }: Referee,
  { needs = [] }: Rule,
  { unless = [], breakdown }: Finding,
): string[] {
  return [...needs, ...unless, ...(breakdown ? [shownRule] : [])];
}

const byFewestKeys = (a: Finding, b: Finding): number =>
  a.evidence.keys.length - b.evidence.keys.length;

/** Turns findings into verdicts, so that one bug fails one rule. */
class Ledger {
  /** Each kind of crash or hang, and the one finding that is charged with it. */
  private readonly breakdowns = new Map<string, Finding>();

  constructor(
    private readonly referee: Referee,
    private readonly probed: ReadonlyMap<string, Probed>,
    private readonly terms: ChecklistTerms,
  ) {
    const all = [...probed].flatMap(([id, each]) =>
      findingsIn(each).map((finding) => ({ id, finding })),
    );
    const crashes = all.filter(
      ({ finding }) =>
        finding.breakdown && finding.rule !== '' && !terms.skipped.includes(finding.rule),
    );
    // One that happens on an ordinary move is no fault of the special rules that met it too.
    const rank = ({ id, finding }: (typeof all)[number]): number =>
      finding.rule === referee.shownRule ? 0 : finding.rule === id ? 1 : 2;
    // A later rule's level may make use of an earlier rule, so the earlier is the likelier cause.
    const place = ({ finding }: (typeof all)[number]): number =>
      referee.rules.findIndex(({ id }) => id === finding.rule);
    for (const { finding } of crashes.sort(
      (a, b) => rank(a) - rank(b) || place(a) - place(b) || byFewestKeys(a.finding, b.finding),
    )) {
      const signature = finding.breakdown?.signature ?? '';
      if (!this.breakdowns.has(signature)) this.breakdowns.set(signature, finding);
    }
  }

  verdictOn(rule: Rule): RuleVerdict {
    const { id, demand } = rule;
    const faults = this.faultsOf(id);
    const charged = faults.find((fault) => this.excuseFor(rule, fault) === undefined);
    if (charged)
      return { id, verdict: 'fail', message: charged.message, evidence: charged.evidence };
    const [excused] = faults;
    if (excused) {
      const message = `It cannot be judged, because the fault may lie with ${this.excuseFor(rule, excused) ?? ''}. What was seen: ${excused.message}`;
      return { id, verdict: 'unknown', message, evidence: excused.evidence };
    }
    const probed = this.probed.get(id);
    if (probed?.outcome !== true)
      return { id, verdict: 'unknown', ...this.obstacleIn(rule, probed) };

    const seen = this.variantsOf(id);
    const banned = seen.filter(({ variant = '' }) => this.terms.faults.includes(variant));
    const [first] = banned.length > 0 ? banned : seen;
    if (!first) return { id, verdict: 'pass', message: demand };
    const { evidence } = first;
    const variants = seen.map(({ variant = '' }) => variant);
    const said = (some: readonly Finding[]): string => some.map(({ message }) => message).join(' ');
    if (banned.length === 0)
      return { id, verdict: 'variant', message: said(seen), variants, evidence };
    const message = `${said(banned)} This course does not allow that.${first.detail ? ` ${first.detail}` : ''}`;
    return { id, verdict: 'fail', message, variants, evidence };
  }

  /** Only a rule's own probe can convict it, since other levels were not made to tell its faults from others. */
  private faultsOf(id: string): Finding[] {
    const own = findingsIn(this.probed.get(id)).filter(
      ({ verdict, breakdown }) => verdict === 'fail' && !breakdown,
    );
    return [...own, ...this.breakdowns.values()]
      .filter(({ rule }) => rule === id)
      .sort(byFewestKeys);
  }

  private excuseFor({ id, needs = [] }: Rule, { unless = [] }: Finding): string | undefined {
    return (
      needs.find((other) => this.faultsOf(other).length > 0) ??
      unless.find(
        (other) =>
          other !== id && (this.faultsOf(other).length > 0 || this.terms.skipped.includes(other)),
      )
    );
  }

  /** One finding for each variant, from any probe. */
  private variantsOf(id: string): Finding[] {
    const all = [...this.probed.values()]
      .flatMap(findingsIn)
      .filter(({ rule, verdict }) => rule === id && verdict === 'variant')
      .sort(byFewestKeys);
    return Object.keys(this.referee.variants).flatMap(
      (each) => all.find(({ variant }) => variant === each) ?? [],
    );
  }

  private obstacleIn(
    { needs = [] }: Rule,
    probed: Probed | undefined,
  ): Pick<RuleVerdict, 'message' | 'evidence'> {
    if (typeof probed?.outcome === 'string') return { message: probed.outcome };
    const lead = 'It could not be put to the test.';
    const blind = probed?.trials.find(({ hasSeenBoard }) => !hasSeenBoard);
    if (blind)
      return {
        message: `${lead} The program drew no board on the level for it.`,
        evidence: blind.evidence,
      };
    const faults = findingsIn(probed).filter(({ verdict }) => verdict === 'fail');
    const obstacle =
      faults.find(({ breakdown }) => breakdown) ??
      faults.find(({ rule }) => needs.includes(rule)) ??
      faults.findLast(({ rule }) => this.faultsOf(rule).length > 0) ??
      faults.at(-1);
    if (!obstacle) return { message: `${lead} The game never got into the position for it.` };
    return {
      message: `${lead} Something else went wrong first: ${obstacle.message}`,
      evidence: obstacle.evidence,
    };
  }
}
