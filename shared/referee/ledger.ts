import { isFault } from './judge.js';
import type { Referee, Rule } from './referee.js';
import type { Finding, Trial } from './trial.js';
import type { RuleVerdict } from './verdict.js';

/** What one probe came to. Free play is for no rule. */
export interface Probed {
  readonly rule: string | undefined;
  readonly outcome: boolean | string;
  readonly trials: readonly Trial[];
}

interface Terms {
  readonly skipped: readonly string[];
  /** Variants that count as faults. */
  readonly faults: readonly string[];
}

/** A fault that was seen, and may be charged to its rule. */
interface Suspicion {
  readonly finding: Finding;
  /** Whether the rule's own probe saw it, or it is a crash. Any other may be a second face of some other fault. */
  readonly isDirect: boolean;
  /** The rules that would explain it, if they are broken. */
  readonly excuses: readonly string[];
}

/** A fault can upset the judge for so many turns. */
const AFTERMATH_TURNS = 2;

const turnOf = ({ evidence }: Finding): number => evidence.keys.length;
const byFewestKeys = (a: Finding, b: Finding): number => turnOf(a) - turnOf(b);
const findingsIn = (probed: readonly Probed[]): Finding[] =>
  probed.flatMap(({ trials }) => trials.flatMap(({ findings }) => findings));

/** Turns findings into verdicts. Each fault that was seen is charged to its rule, unless a charged one explains it. */
export class Ledger {
  private readonly suspicions: readonly Suspicion[];
  private readonly charged = new Map<string, Finding>();

  constructor(
    private readonly referee: Referee,
    private readonly probed: readonly Probed[],
    private readonly terms: Terms,
  ) {
    const seen = probed.flatMap(({ rule, trials }) =>
      trials.flatMap((trial) => this.suspicionsIn(trial, rule)),
    );
    this.suspicions = [...seen, ...this.crashes()].sort(
      (a, b) =>
        Number(b.isDirect) - Number(a.isDirect) ||
        this.placeOf(a.finding) - this.placeOf(b.finding) ||
        byFewestKeys(a.finding, b.finding),
    );
    for (let next; (next = this.nextToCharge());) this.charged.set(next.rule, next);
  }

  /** The rules that might explain what was seen of these. */
  possibleCausesOf(ids: readonly string[]): string[] {
    const isCrash = findingsIn(this.probed).some(({ breakdown }) => breakdown);
    return this.suspicions
      .filter(({ finding }) => ids.includes(finding.rule))
      .flatMap(({ excuses }) => [...excuses, ...(isCrash ? [this.referee.shownRule] : [])]);
  }

  verdictOn({ id, demand }: Rule): RuleVerdict {
    const charge = this.charged.get(id);
    if (charge) return { id, verdict: 'fail', message: charge.message, evidence: charge.evidence };
    const excused = this.suspicions.find(
      ({ finding, isDirect }) => finding.rule === id && isDirect,
    );
    if (excused) {
      const message = `It cannot be judged, because the fault may lie with ${this.excuseFor(excused) ?? ''}. What was seen: ${excused.finding.message}`;
      return { id, verdict: 'unknown', message, evidence: excused.finding.evidence };
    }
    const untested = this.probed.find(({ rule, outcome }) => rule === id && outcome !== true);
    if (untested) return { id, verdict: 'unknown', ...this.obstacleIn(untested) };

    const seen = this.variantsOf(id);
    const banned = seen.filter(({ variant = '' }) => this.terms.faults.includes(variant));
    const [first] = banned.length > 0 ? banned : seen;
    if (!first) return { id, verdict: 'pass', message: demand };
    const { evidence } = first;
    const variants = seen.map(({ variant = '' }) => variant);
    const said = (some: readonly Finding[]): string => some.map(({ message }) => message).join(' ');
    // Nobody steps through what costs nothing, and the boards are most of a report.
    const brief = { ...evidence, boards: undefined };
    if (banned.length === 0)
      return { id, verdict: 'variant', message: said(seen), variants, evidence: brief };
    const message = `${said(banned)} This course does not allow that.${first.detail ? ` ${first.detail}` : ''}`;
    return { id, verdict: 'fail', message, variants, evidence };
  }

  private suspicionsIn(
    { findings, hasSeenBoard }: Trial,
    probedRule: string | undefined,
  ): Suspicion[] {
    const { rules, shownRule, movesRule } = this.referee;
    const faults = findings.filter((finding) => isFault(finding) && !finding.breakdown);
    // A fault that goes on turn after turn needs to be looked at only a few times.
    const few = rules
      .filter(({ id }) => hasSeenBoard || id === probedRule)
      .flatMap(({ id }) => faults.filter(({ rule }) => rule === id).slice(0, 5));
    return few.map((finding) => {
      const { rule, unless = [] } = finding;
      const isDirect = rule === probedRule;
      const upsets = (other: Finding): boolean =>
        turnOf(other) <= turnOf(finding) &&
        (turnOf(other) >= turnOf(finding) - AFTERMATH_TURNS ||
          [shownRule, movesRule].includes(other.rule));
      const others = isDirect
        ? []
        : [
            ...(rules.find(({ id }) => id === rule)?.lookAlikes ?? []),
            ...faults.filter(upsets).map((other) => other.rule),
          ];
      const excuses = [...new Set([...unless, ...others])].filter((other) => other !== rule);
      return { finding, isDirect, excuses };
    });
  }

  /** Each kind of crash or hang is one bug, however many rules it gets in the way of. */
  private crashes(): Suspicion[] {
    const { shownRule } = this.referee;
    const all = this.probed.flatMap(({ rule: probedRule, trials }) =>
      trials.flatMap((trial) =>
        trial.findings
          .filter(({ breakdown, rule }) => breakdown && !this.terms.skipped.includes(rule))
          // A level of free play may be one that the program was never meant for.
          .filter(() => trial.hasSeenBoard || probedRule !== undefined)
          .map((finding) => {
            // One that happens on an ordinary move is no fault of the special rules that met it too.
            const isOrdinary = finding.rule === shownRule && probedRule !== undefined;
            if (finding.rule !== '')
              return { finding, rank: isOrdinary ? 0 : finding.rule === probedRule ? 1 : 2 };
            // One before the first key comes from loading the level, unless the probe knows better.
            return probedRule !== undefined && trial.hasFailed(probedRule)
              ? { finding: { ...finding, rule: probedRule }, rank: 1 }
              : { finding: { ...finding, rule: shownRule }, rank: 3 };
          }),
      ),
    );
    // A later rule's level may make use of an earlier rule, so the earlier is the likelier cause.
    all.sort(
      (a, b) =>
        a.rank - b.rank ||
        this.placeOf(a.finding) - this.placeOf(b.finding) ||
        byFewestKeys(a.finding, b.finding),
    );
    const signatures = all.map(({ finding }) => finding.breakdown?.signature);
    return all
      .filter((_, index) => signatures.indexOf(signatures[index]) === index)
      .map(({ finding }) => ({ finding, isDirect: true, excuses: [] }));
  }

  /** A fault waits for those that might explain it, unless they wait for it in turn. */
  private nextToCharge(): Finding | undefined {
    const open = this.suspicions.filter(
      (each) =>
        !this.charged.has(each.finding.rule) &&
        !this.terms.skipped.includes(each.finding.rule) &&
        this.excuseFor(each) === undefined,
    );
    const suspected = new Set(open.map(({ finding }) => finding.rule));
    const rivals = open.filter(({ isDirect }) => isDirect === open[0]?.isDirect);
    const ready = rivals.find(({ excuses }) => !excuses.some((other) => suspected.has(other)));
    return (ready ?? rivals[0])?.finding;
  }

  private excuseFor({ excuses }: Suspicion): string | undefined {
    return excuses.find((other) => this.charged.has(other) || this.terms.skipped.includes(other));
  }

  private placeOf({ rule }: Finding): number {
    return this.referee.rules.findIndex(({ id }) => id === rule);
  }

  /** One finding for each variant. Free play adds only those of drawing, where no monster can mislead the judge. */
  private variantsOf(id: string): Finding[] {
    const isOfDrawing = id === this.referee.shownRule;
    const all = findingsIn(this.probed.filter(({ rule }) => rule !== undefined || isOfDrawing))
      .filter(({ rule, verdict }) => rule === id && verdict === 'variant')
      .sort(byFewestKeys);
    return Object.keys(this.referee.variants).flatMap(
      (each) => all.find(({ variant }) => variant === each) ?? [],
    );
  }

  private obstacleIn(probed: Probed): Pick<RuleVerdict, 'message' | 'evidence'> {
    if (typeof probed.outcome === 'string') return { message: probed.outcome };
    const lead = 'It could not be put to the test.';
    const blind = probed.trials.find(({ hasSeenBoard }) => !hasSeenBoard);
    if (blind)
      return {
        message: `${lead} The program drew no board on the level for it.`,
        evidence: blind.evidence,
      };
    const faults = findingsIn([probed]).filter(isFault);
    const obstacle =
      faults.find(({ breakdown }) => breakdown) ??
      faults.find(({ rule }) => this.charged.has(rule)) ??
      faults.at(-1);
    if (!obstacle) return { message: `${lead} The game never got into the position for it.` };
    return {
      message: `${lead} Something else went wrong first: ${obstacle.message}`,
      evidence: obstacle.evidence,
    };
  }
}
