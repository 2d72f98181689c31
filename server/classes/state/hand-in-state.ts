// A student's hand-ins, and what a class's log does to them.
import type { ChecklistRow } from '@mazecast/shared/protocol/checklists';

/** A text that is an attachment of the class's log. */
interface Stored {
  readonly hash: string;
  readonly bytes: number;
}

/** Its attachment holds the report and the sources. */
export interface KeptVerdict extends Stored, Pick<ChecklistRow, 'hasProblem' | 'verdicts'> {
  readonly at: number;
  readonly isMachineFault: boolean;
  /** For a paper: the hashes of the course's terms, and of its source. */
  readonly terms?: string | undefined;
  readonly fingerprint?: string | undefined;
}

export interface NewHandIn {
  readonly id: string;
  readonly ruleset: string;
  readonly at: number;
  /** They go when a newer hand-in takes this one's place in the queue. */
  readonly files: Stored | undefined;
}

export interface HandIn extends NewHandIn {
  readonly lesson: number;
  /** Its place in the class's log. */
  readonly order: number;
  /** Rises with each try, so that the result of an earlier one is told apart. */
  readonly run: number;
  /** Until it has its verdict. `order` is its place in the class's queue. */
  readonly waiting:
    { readonly order: number; readonly faults: number; readonly notBefore: number } | undefined;
  readonly replacedBy?: string;
  readonly verdict?: KeptVerdict;
}

export interface HandedIn {
  readonly handIn: NewHandIn;
  /** The one that was still waiting. */
  readonly replaces: string | undefined;
  /** The oldest, for which there is no more room. */
  readonly drops: readonly string[];
}

export function withHandIn(
  all: readonly HandIn[],
  { handIn, replaces, drops }: HandedIn,
  place: Pick<HandIn, 'lesson' | 'order'>,
): HandIn[] {
  const replaced = all.find(({ id }) => id === replaces);
  const order = (replaced?.verdict ? undefined : replaced?.waiting?.order) ?? place.order;
  const earlier = changed(all, replaces, ({ verdict }) => ({
    waiting: undefined,
    ...(!verdict && { files: undefined, replacedBy: handIn.id }),
  }));
  return [
    ...earlier.filter(({ id }) => !drops.includes(id)),
    { ...handIn, ...place, run: 1, waiting: { order, faults: 0, notBefore: 0 } },
  ];
}

export function withVerdict(all: readonly HandIn[], id: string, verdict: KeptVerdict): HandIn[] {
  return changed(all, id, () => ({ verdict, waiting: undefined }));
}

/** Without `notBefore`, it is not tried again. */
export function withFault(all: readonly HandIn[], id: string, notBefore?: number): HandIn[] {
  return changed(all, id, ({ run, waiting }) => ({
    run: run + 1,
    waiting:
      waiting && notBefore !== undefined
        ? { ...waiting, faults: waiting.faults + 1, notBefore }
        : undefined,
  }));
}

/** One that is running starts over, since it has the old course file. */
export function withNewestQueued(all: readonly HandIn[], ruleset?: string): HandIn[] {
  const isNewest = (each: HandIn): boolean =>
    each === all.findLast((other) => other.ruleset === (ruleset ?? each.ruleset));
  return all.map((each) =>
    isNewest(each)
      ? {
          ...each,
          run: each.run + 1,
          waiting: { order: each.waiting?.order ?? each.order, faults: 0, notBefore: 0 },
        }
      : each,
  );
}

export function attachmentsOf({ files, verdict }: Pick<HandIn, 'files' | 'verdict'>): Stored[] {
  return [files ?? [], verdict ?? []].flat();
}

export function bytesOf(all: readonly HandIn[]): number {
  return all.reduce(
    (sum, { files, verdict }) => sum + (files?.bytes ?? 0) + (verdict?.bytes ?? 0),
    0,
  );
}

function changed(
  all: readonly HandIn[],
  id: string | undefined,
  change: (handIn: HandIn) => Partial<HandIn>,
): HandIn[] {
  return all.map((each) => (each.id === id ? { ...each, ...change(each) } : each));
}
