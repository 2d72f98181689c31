import { useLayoutEffect } from 'preact/hooks';
import { aboutItem, aboutRule, describeMark } from '@mazecast/shared/marking/mark';
import type { HandInReport, HandInSource } from '../../sdk/index.js';
import { RuleLine } from '../hand-in/checklist.js';
import type { Game } from '../hand-in/loading.js';
import { Printed } from '../hand-in/source.js';
import { Notes } from '../hand-in/verdict-card.js';
import { CommentField, PointsField, VerdictButtons, type Subject } from './deciding.js';
import { focusNextOpen } from './keys.js';
import { markOn } from './papers.js';

interface Props extends Omit<Subject, 'about'> {
  readonly game: Game;
  readonly report: HandInReport | undefined;
  readonly source: HandInSource['files'] | undefined;
  readonly showMe: (rule: string, keys: string) => void;
  /** Whether the marker has come by key, and so wants to go on typing. */
  readonly takesFocus: boolean;
}

/** The rubric, with each rule's evidence beside the marker's decisions. */
export function Sheet({ game, report, source, showMe, takesFocus, ...subject }: Props) {
  const { paper, items } = subject;
  const mark = markOn(items, paper);
  useLayoutEffect(() => {
    if (takesFocus) focusNextOpen();
  }, []);
  // The evidence comes a moment later, and pushes the fields down.
  useLayoutEffect(() => {
    document.querySelector('.sheet :focus')?.scrollIntoView({ block: 'nearest' });
  }, [report]);
  const ruleLine = (id: string) => {
    const verdict = paper.verdicts[id] ?? 'unknown';
    const decided = paper.decisions.find(({ about }) => about === aboutRule(id))?.verdict;
    const told = report?.rules.find((rule) => rule.id === id);
    // A program that does not run has the same sentence for every rule.
    const message = report?.problem && verdict === 'unknown' ? undefined : told?.message;
    const demand = game.rules.find((rule) => rule.id === id)?.demand ?? '';
    return (
      <RuleLine
        key={id}
        rule={{ ...told, id, demand, verdict, message }}
        {...{ decided, source, showMe }}
        guide={game.guide}
      >
        {!paper.hasProblem || verdict !== 'unknown' || decided ? (
          <VerdictButtons {...subject} about={aboutRule(id)} verdict={verdict} />
        ) : null}
      </RuleLine>
    );
  };
  const firstJudged = mark.items.find(({ rules }) => rules.length === 0);
  return (
    <div class="sheet">
      {report?.problem && <p class={report.isMachineFault ? 'warning' : 'bad'}>{report.problem}</p>}
      {report?.output && <Printed text={report.output} files={source} isOpen />}
      {mark.items.map((item) => (
        <section
          key={item.name}
          class={item.setAside > 0 && mark.setAside > 0 ? 'item open' : 'item'}
        >
          {item === firstJudged && report?.style?.map((fact) => <p class="hint">{fact}</p>)}
          <PointsField
            {...subject}
            about={aboutItem(item)}
            label={item.name}
            most={item.points}
            usual={
              item.setAside > 0 ? (item.earned > 0 ? `${item.earned}+?` : '?') : `${item.earned}`
            }
            isOpen={item.setAside > 0 && mark.setAside > 0}
          />
          {item.setAside > 0 && item.earned > 0 && (
            <p class="hint">
              It has {item.earned} so far. Type all of its points
              {paper.hasProblem ? '.' : ', or settle its open rules.'}
            </p>
          )}
          {item.rules.length > 0 && <ul class="rules">{item.rules.map(ruleLine)}</ul>}
        </section>
      ))}
      <section class="item">
        <CommentField {...subject} about="comment" />
      </section>
      <section class="item">
        <PointsField
          {...subject}
          about="mark"
          label="The whole mark, in place of the sum"
          most={mark.total}
          usual=""
          isOpen={false}
        />
        <p class="hint">{describeMark(mark)}.</p>
      </section>
      {report && <Notes report={report} />}
    </div>
  );
}
