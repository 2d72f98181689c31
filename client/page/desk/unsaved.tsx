import { describeDecision } from '@mazecast/shared/marking/mark';
import type { Paper } from '../../sdk/index.js';
import { Name } from '../parts/name.js';
import { seenOf } from './deciding.js';
import type { Saving } from './saving.js';

interface Props {
  readonly saving: Saving;
  readonly papers: readonly Paper[];
  /** Its overrides ask for their reasons in its own rubric. */
  readonly current?: Paper | undefined;
  readonly choose: (id: string) => void;
}

/** A decision that is not saved stays in sight until the marker has dealt with it. */
export function UnsavedList({ saving, papers, current, choose }: Props) {
  const listed = saving.unsaved.filter(({ paper, failure }) => failure ?? paper.id !== current?.id);
  return (
    <div class="unsaved" role="alert">
      {saving.delay && <p class="warning">Not saved yet. {saving.delay}</p>}
      {listed.map((each) => {
        const { decision, failure } = each;
        const { name, id } = each.paper.bundle.student;
        const paper = papers.find((other) => other.id === each.paper.id);
        const insist = (now: Paper): void => {
          saving.dismiss(each);
          void saving.decide(now, { ...decision, ...seenOf(now, decision.about) });
        };
        return (
          <p class="warning">
            <b>
              Not saved, for <Name text={`${name} (${id})`} />, on{' '}
              {decision.about.replace(/^\w+:/, '')}:
            </b>{' '}
            {describeDecision(decision)} {failure?.message ?? 'Give its reason, and press Save.'}{' '}
            {paper && <button onClick={() => choose(paper.id)}>Show the student</button>}{' '}
            {paper && failure && (
              <button onClick={() => insist(paper)}>Save mine all the same</button>
            )}{' '}
            <button onClick={() => saving.dismiss(each)}>Drop mine</button>
          </p>
        );
      })}
    </div>
  );
}
