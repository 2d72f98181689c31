import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Problem } from '../parts/page.js';
import { addStyles } from '../styles/add-styles.js';
import styles from '../styles/hand-in.css' with { type: 'text' };
import { DropCard } from './drop-card.js';
import { History, lastCheckedBefore } from './history.js';
import { useHandInList, type Pass } from './loading.js';
import { usePlaying } from './playing.js';
import { VerdictCard } from './verdict-card.js';

addStyles(styles);

interface Props {
  readonly pass: Pass;
  /** Given for the staff, who look at that student's hand-ins and drop none. */
  readonly student?: string;
  /** Why nothing can be dropped. */
  readonly closed?: string | false;
  readonly children?: ComponentChildren;
}

/** One student's hand-ins: the list, the verdict on one of them, and a terminal. */
export function HandIns({ pass, student, closed, children }: Props) {
  const { value: list, failure, refresh } = useHandInList(pass, student);
  const [chosen, choose] = useState<string>();
  const { play, close, terminal } = usePlaying(pass);
  if (!list) return failure ? <Problem failure={failure} /> : <p role="status">Loading…</p>;

  const handIns = list.handIns.filter(({ replacedBy }) => !replacedBy);
  const summary = handIns.find(({ id }) => id === chosen) ?? handIns[0];
  const game = list.games.find(({ ruleset }) => ruleset === summary?.ruleset);
  const accepted = (id: string): void => {
    choose(id);
    // The terminal has the old program, and would pass for the new one.
    close();
    refresh();
  };
  return (
    <div class="hand-ins">
      {student === undefined &&
        (closed ? <p class="card drop">{closed}</p> : <DropCard {...{ pass, list, accepted }} />)}
      <div class="side outcome">
        {terminal}
        {summary && game ? (
          <VerdictCard
            key={summary.id}
            {...{ pass, summary, game, play, refresh }}
            earlier={lastCheckedBefore(handIns, summary)}
          />
        ) : (
          <p class="card hint">
            {student === undefined
              ? 'The server builds your program, plays it, and tells you here which rules it keeps. You change nothing in it, and you can hand in as often as you like.'
              : 'This student has handed nothing in.'}
          </p>
        )}
      </div>
      <div class="side rest">
        <History {...{ handIns, choose }} games={list.games} shown={summary?.id} />
        {children}
      </div>
    </div>
  );
}
