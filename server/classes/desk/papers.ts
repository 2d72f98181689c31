// A paper as markers see it, by the class's present course file.
import { oncePer } from '@mazecast/shared/basics/once';
import { required } from '@mazecast/shared/basics/result';
import { aboutItem, aboutRule, basisOf, isSaid } from '@mazecast/shared/marking/mark';
import type { Paper as ShownPaper } from '@mazecast/shared/protocol/papers';
import { termsOf, type Course } from '@mazecast/shared/referee/course';
import type { Referee, RubricItem } from '@mazecast/shared/referee/referee';
import { itemsOf, sum, wantedBy } from '@mazecast/shared/referee/rubric';
import { hashOf } from '../../basics/secrets.js';
import { courseIn } from '../course.js';
import type { ClassState } from '../state/class-state.js';
import type { HandIn } from '../state/hand-in-state.js';
import type { Paper } from '../state/paper-state.js';

export const handInOf = ({ handIns }: Paper): HandIn => required(handIns[0], "a paper's hand-in");

export function papersOf({ papers }: ClassState, ruleset: string): Paper[] {
  return [...papers.values()].filter((paper) => paper.ruleset === ruleset);
}

export class Scheme {
  readonly items: readonly RubricItem[];
  readonly wanted: readonly string[];
  readonly hasRubric: boolean;
  /** All that can be decided, each with its most points. */
  readonly subjects: ReadonlyMap<string, number | undefined>;
  private readonly terms: string;

  constructor(referee: Referee, course: Course) {
    this.items = itemsOf(referee, course);
    this.wanted = wantedBy(referee, course);
    this.hasRubric = course.rubric !== undefined;
    this.terms = hashOf(termsOf(course));
    this.subjects = new Map([
      ...this.wanted.map((id) => [aboutRule(id), undefined] as const),
      ...this.items.map((item) => [aboutItem(item), item.points] as const),
      ['mark', sum(this.items.map(({ points }) => points))],
      ['comment', undefined],
    ]);
  }

  basisOf(paper: Paper, about: string): string {
    const verdicts = basisOf(about, this.items, handInOf(paper).verdict?.verdicts ?? {});
    return `${paper.filesHash.slice(0, 12)} ${verdicts} ${this.subjects.get(about) ?? ''}`;
  }

  readonly show = oncePer((paper: Paper): ShownPaper => {
    const { id, waiting, verdict, files } = handInOf(paper);
    const { verdicts = {}, terms } = verdict ?? {};
    return {
      id: paper.id,
      bundle: paper.bundle,
      handIn: id,
      isWaiting: waiting !== undefined,
      checkedAt: verdict?.at,
      hasProblem: verdict?.hasProblem,
      verdicts,
      isStale:
        files !== undefined &&
        verdict !== undefined &&
        (terms !== this.terms || this.wanted.some((rule) => !(rule in verdicts))),
      fingerprint: verdict?.fingerprint,
      pictures: paper.pictures,
      evidence: hashOf(this.basisOf(paper, 'mark')).slice(0, 12),
      // One on an item that the rubric has lost comes back with that item.
      decisions: paper.decisions
        .filter(({ about }) => this.subjects.has(about))
        .map(({ basis, ...each }) => ({
          ...each,
          isFlagged: isSaid(each) && basis !== this.basisOf(paper, each.about),
        })),
    };
  });
}

const schemes = oncePer((referee: Referee) =>
  oncePer((course: Course) => new Scheme(referee, course)),
);

export function schemeIn(state: ClassState, referee: Referee): Scheme {
  return schemes(referee)(courseIn(state, referee));
}
