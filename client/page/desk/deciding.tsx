// The fields in which a marker decides.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { describeDecision, isSaid, needsReason } from '@mazecast/shared/marking/mark';
import { PAPER_SIZE } from '@mazecast/shared/protocol/constants';
import type { NewDecision, Paper } from '../../sdk/index.js';
import { timeOf } from '../hand-in/history.js';
import { submitting } from '../parts/forms.js';
import { Name } from '../parts/name.js';
import { Problem } from '../parts/page.js';
import { focusNextOpen } from './keys.js';
import type { Items } from './papers.js';
import { useLeavingGuard, type Saving } from './saving.js';

export interface Subject {
  readonly paper: Paper;
  readonly items: Items;
  readonly saving: Saving;
  readonly about: string;
}

type Said = Pick<NewDecision, 'verdict' | 'points' | 'text'>;
/** What the marker had before their eyes when they began. */
type Seen = Pick<NewDecision, 'about' | 'after' | 'evidence'>;

const QUIET_MS = 1500;
/** The keys stop there, and Tab then leads to its buttons. */
const STOP = { 'data-open': true, tabIndex: -1 };

export function seenOf(paper: Paper, about: string): Seen {
  return {
    about,
    after: paper.decisions.find((each) => each.about === about)?.number ?? 0,
    evidence: paper.evidence,
  };
}

function useDeciding({ paper, items, saving, about }: Subject) {
  const { decide } = saving;
  const wanted = saving.heldOn(paper, about);
  const want = (decision: NewDecision | undefined): void => saving.hold(paper, about, decision);
  const last = paper.decisions.find((each) => each.about === about && isSaid(each));
  const now = (said: Said): void => void decide(paper, { ...seenOf(paper, about), ...said });
  const propose = (decision: Seen & Said): Promise<void> | undefined => {
    const isOverride = isSaid(decision) && needsReason(decision, items, paper.verdicts);
    want(isOverride ? { ...decision, text: (wanted ?? last)?.text } : undefined);
    return isOverride ? undefined : decide(paper, decision);
  };
  const below = wanted ? (
    <form
      class="row"
      onSubmit={submitting((field) => {
        want(undefined);
        void decide(paper, { ...wanted, text: field('reason') });
      })}
    >
      <input
        name="reason"
        aria-label="Reason"
        placeholder="Why? The student reads this."
        required
        pattern=".*\S.*"
        maxLength={PAPER_SIZE.text}
        value={wanted.text ?? ''}
        onInput={(event) => want({ ...wanted, text: event.currentTarget.value })}
        ref={focusOnce}
      />
      <button class="primary">Save</button>
      <button type="button" onClick={() => want(undefined)}>
        Cancel
      </button>
    </form>
  ) : (
    last && (
      <p class={last.isFlagged ? 'warning' : 'hint'} {...(last.isFlagged && STOP)}>
        {last.isFlagged && <b>The evidence has changed since. </b>}
        <Name text={last.by} />, {timeOf(last.at)}
        {about !== 'comment' && `: ${describeDecision(last)}`}{' '}
        {last.isFlagged && (
          <button
            onClick={() => now({ verdict: last.verdict, points: last.points, text: last.text })}
          >
            Keep it
          </button>
        )}{' '}
        <button onClick={() => now({})}>Withdraw</button>
      </p>
    )
  );
  return { last, wanted, propose, below };
}

function focusOnce(input: HTMLInputElement | null): void {
  input?.focus();
}

/** Holds what is being typed until it has been saved, so that no news from the server wipes it. */
function useDraft({ paper, about }: Subject) {
  const [draft, show] = useState<string>();
  const unsent = useRef<{ text: string; seen: Seen }>(undefined);
  const { number, text } = paper.decisions.find((each) => each.about === about) ?? {};
  useLayoutEffect(() => {
    // The server trims a comment, which would take away the blank that its writer has just typed.
    if (!unsent.current && draft?.trim() !== text) show(undefined);
  }, [number]);
  return {
    draft,
    type: (typed: string): void => {
      unsent.current = { text: typed, seen: unsent.current?.seen ?? seenOf(paper, about) };
      show(typed);
    },
    take: () => {
      const taken = unsent.current;
      unsent.current = undefined;
      return taken;
    },
    forget: (): void => show(unsent.current?.text),
  };
}

export function VerdictButtons(subject: Subject & { readonly verdict: string }) {
  const { paper, about, verdict } = subject;
  const { last, wanted, propose, below } = useDeciding(subject);
  const isOpen = !last && verdict === 'unknown';
  const choices =
    verdict === 'unknown'
      ? (['pass', 'fail'] as const)
      : ([verdict === 'fail' ? 'pass' : 'fail'] as const);
  return (
    <>
      {!last && !wanted && (
        <p class={isOpen ? 'row unsettled' : 'row override'} tabIndex={-1}>
          {choices.map((choice) => (
            <button
              onClick={({ currentTarget }) => {
                if (isOpen) focusAfterRule(currentTarget);
                void propose({ ...seenOf(paper, about), verdict: choice });
              }}
            >
              {verdict === 'unknown' ? 'It' : 'Override: it'}{' '}
              {choice === 'pass' ? 'holds' : 'fails'}
            </button>
          ))}
        </p>
      )}
      {below}
    </>
  );
}

/** An item's other open rules come before the next item. */
function focusAfterRule(button: HTMLElement): void {
  const rows = [...(button.closest('.item')?.querySelectorAll<HTMLElement>('.unsettled') ?? [])];
  const next = rows[rows.findIndex((row) => row.contains(button)) + 1];
  if (next) next.focus();
  else focusNextOpen(button);
}

interface PointsProps extends Subject {
  readonly label: string;
  readonly most: number;
  /** What it has without a decision. */
  readonly usual: string;
  readonly isOpen: boolean;
}

export function PointsField(props: PointsProps) {
  const { label, most, usual, isOpen } = props;
  const { last, wanted, propose, below } = useDeciding(props);
  const { draft, type, take, forget } = useDraft(props);
  const points = draft?.trim() ? Number(draft.replace(',', '.')) : undefined;
  const isWrong = points !== undefined && !(points >= 0 && points <= most);
  /** Gives whether the marker can go on. */
  const save = (): boolean => {
    const taken = isWrong ? undefined : take();
    if (!taken) return !isWrong;
    const saved = propose({ ...taken.seen, points });
    // Until the list has it, the field would show the old points again.
    if (saved) void saved.then(() => setTimeout(forget, QUIET_MS));
    else forget();
    return saved !== undefined;
  };
  return (
    <>
      <label class="row spread">
        <b>{label}</b>
        <span>
          <input
            class="points"
            inputMode="decimal"
            autocomplete="off"
            data-open={isOpen || undefined}
            aria-invalid={isWrong}
            placeholder={usual}
            value={draft ?? (wanted ?? last)?.points ?? ''}
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) => type(event.currentTarget.value)}
            onBlur={save}
            onKeyDown={(event) => {
              if (event.key !== 'Enter') return;
              event.preventDefault();
              if (save()) focusNextOpen(event.currentTarget);
            }}
          />{' '}
          of {most}
        </span>
      </label>
      <Problem failure={isWrong ? new Error(`Give a number from 0 to ${most}.`) : undefined} />
      {below}
    </>
  );
}

export function CommentField(subject: Subject) {
  const { last, propose, below } = useDeciding(subject);
  const { draft, type, take } = useDraft(subject);
  const timer = useRef(0);
  const save = (): void => {
    const taken = take();
    if (taken) void propose({ ...taken.seen, text: taken.text });
  };
  useLeavingGuard(draft !== undefined && draft.trim() !== (last?.text ?? ''));
  return (
    <>
      <label>
        <b>Comment for the student</b>
        <textarea
          rows={3}
          maxLength={PAPER_SIZE.text}
          value={draft ?? last?.text ?? ''}
          onInput={(event) => {
            type(event.currentTarget.value);
            clearTimeout(timer.current);
            timer.current = window.setTimeout(save, QUIET_MS);
          }}
          onBlur={save}
        />
      </label>
      {below}
    </>
  );
}
