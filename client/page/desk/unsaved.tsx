import { describeDecision } from '@mazecast/shared/marking/mark';
import type { Paper } from '../../sdk/index.js';
import { Name } from '../parts/name.js';
import { seenOf } from './deciding.js';
import type { Saving } from './saving.js';

/** A decision that was refused stays in sight until the marker has dealt with it. */
export function UnsavedList({
  saving,
  papers,
  choose,
}: {
  saving: Saving;
  papers: readonly Paper[];
  choose: (id: string) => void;
}) {
  return (
    <div role="alert">
      {saving.delay && <p class="warning">Not saved yet. {saving.delay}</p>}
      {saving.unsaved.map((each) => {
        const { decision, failure } = each;
        const paper = papers.find(({ id }) => id === each.paper.id);
        const insist = (now: Paper): void => {
          saving.dismiss(each);
          void saving.decide(now, { ...decision, ...seenOf(now, decision.about) });
        };
        return (
          <p class="warning">
            <b>
              Not saved, for <Name text={each.paper.bundle.student.name} />, on{' '}
              {decision.about.replace(/^\w+:/, '')}:
            </b>{' '}
            {describeDecision(decision)} {failure.message}{' '}
            {paper && <button onClick={() => choose(paper.id)}>Show the student</button>}{' '}
            {paper && failure.code !== 'bad-message' && (
              <button onClick={() => insist(paper)}>Save mine all the same</button>
            )}{' '}
            <button onClick={() => saving.dismiss(each)}>Drop mine</button>
          </p>
        );
      })}
    </div>
  );
}
