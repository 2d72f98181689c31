import { useCallback, useState } from 'preact/hooks';
import { counted } from '@mazecast/shared/basics/text';
import { useHandInList, type Game, type Pass } from '../hand-in/loading.js';
import { recall, remember } from '../memory.js';
import { Confirm } from '../parts/dialog.js';
import { Name } from '../parts/name.js';
import { Page, Problem, Waiting } from '../parts/page.js';
import { useAction } from '../server.js';
import { addStyles } from '../styles/add-styles.js';
import styles from '../styles/desk.css' with { type: 'text' };
import handInStyles from '../styles/hand-in.css' with { type: 'text' };
import { CourseDialog } from '../teach/course-dialog.js';
import type { DialogProps } from '../teach/dialogs.js';
import { RunnerWarning } from '../teach/hand-ins.js';
import { api } from '../whole-api.js';
import { ExportDialog } from './export-dialog.js';
import { ImportCard } from './import-card.js';
import { Marking } from './marking.js';
import { STANDINGS, standingOf, usePapers } from './papers.js';
import { useSaving } from './saving.js';
import { UnsavedList } from './unsaved.js';

addStyles(handInStyles + styles);

/** Where the staff mark a course site's download. Each game has a desk of its own. */
export function Desk(props: DialogProps) {
  const pass = { code: props.news.class, key: props.classKey };
  const { value, failure } = useHandInList(pass);
  const [ruleset, setRuleset] = useState(() => recall('desk', pass.code));
  const games = value?.games ?? [];
  const game = games.find((each) => each.ruleset === ruleset) ?? games[0];
  const switchTo = (other: string): void => {
    remember('desk', other, pass.code);
    setRuleset(other);
  };
  if (!game) return <Waiting problem={failure?.message} />;
  return <GameDesk key={game.ruleset} {...{ ...props, pass, game, games, switchTo }} />;
}

interface Props extends DialogProps {
  readonly pass: Pass;
  readonly game: Game;
  readonly games: readonly Game[];
  readonly switchTo: (ruleset: string) => void;
}

function GameDesk({ pass, game, games, switchTo, close: leave, ...room }: Props) {
  const { ruleset, guide } = game;
  const { list, failure, refresh } = usePapers(pass, ruleset);
  const place = `${pass.code} ${ruleset}`;
  const saving = useSaving(pass, place, refresh);
  const acting = useAction();
  const [dialog, setDialog] = useState<'course' | 'export' | 'again' | 'clear'>();
  const [chosen, setChosen] = useState(() => ({
    id: recall('paper', place) ?? '',
    isByKey: false,
  }));
  const choose = useCallback((id: string, isByKey = false) => {
    remember('paper', id, place);
    setChosen({ id, isByKey });
  }, []);
  const close = (): void => setDialog(undefined);
  const papers = list?.papers ?? [];
  const stale = papers.filter(({ isStale, isWaiting }) => isStale && !isWaiting).length;
  const isInstructor = !room.room.joined.assistant;
  const isTied = saving.isBusy || saving.unsaved.length > 0;
  const badges = STANDINGS.map((standing) => {
    const { length } = papers.filter((paper) => list && standingOf(list.items, paper) === standing);
    return length > 0 && <span class="badge">{`${standing}: ${length}`}</span>;
  });

  return (
    <Page title={[<Name text={room.news.name} />, ' · Marking desk']} layout="desk" badges={badges}>
      <div class="row toolbar">
        <button disabled={isTied} onClick={leave}>
          Back to the class
        </button>
        <select
          aria-label="Game"
          disabled={isTied}
          value={ruleset}
          onChange={(event) => switchTo(event.currentTarget.value)}
        >
          {games.map((each) => (
            <option
              value={each.ruleset}
            >{`${each.guide.title} (${list?.counts[each.ruleset] ?? 0})`}</option>
          ))}
        </select>
        {isInstructor && <button onClick={() => setDialog('course')}>Course file</button>}
        {isInstructor && papers.length > 0 && (
          <>
            <button class={stale > 0 ? 'primary' : undefined} onClick={() => setDialog('again')}>
              Run all again
            </button>
            <button onClick={() => setDialog('export')}>Export</button>
            <button onClick={() => setDialog('clear')}>Clear the desk</button>
          </>
        )}
        {list && <ImportCard {...{ pass, ruleset, papers, refresh }} title={guide.title} />}
      </div>
      <div class="banners">
        <Problem failure={failure ?? acting.failure} />
        <RunnerWarning {...room} />
        {stale > 0 && (
          <p class="warning">
            The course file has changed since {stale} of these were refereed, so run them again.
          </p>
        )}
        {list?.hasRubric === false && (
          <p class="hint">The course file has no rubric, so each rule is an item.</p>
        )}
      </div>
      {list && papers.length > 0 ? (
        <Marking {...{ pass, game, list, saving, refresh, chosen, choose }} />
      ) : (
        <UnsavedList {...{ saving, papers, choose }} />
      )}
      {dialog === 'course' && <CourseDialog {...room} game={ruleset} close={close} />}
      {dialog === 'export' && <ExportDialog {...{ pass, ruleset, saving, close }} />}
      {dialog === 'again' && (
        <Confirm
          question={`Referee all ${counted(papers.length, 'paper')} again?`}
          yes="Run them"
          close={close}
          confirm={() =>
            acting.run(() => api.runPapersAgain(pass.code, pass.key, { ruleset }).then(refresh))
          }
        >
          <p>The markers' decisions stay. Those whose evidence changes are flagged.</p>
        </Confirm>
      )}
      {dialog === 'clear' && (
        <Confirm
          question={`Delete ${counted(papers.length, 'paper')}, with every decision and comment?`}
          yes="Delete them"
          close={close}
          confirm={() =>
            acting.run(() =>
              api.clearPapers(pass.code, pass.key, ruleset, { timeoutMs: Infinity }).then(refresh),
            )
          }
        />
      )}
    </Page>
  );
}
