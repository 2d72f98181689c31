// The papers at a class's marking desk, and what its log does to them.
import type { Decision } from '@mazecast/shared/marking/mark';
import type { Accounted, Bundle } from '@mazecast/shared/marking/pile';
import {
  withFault,
  withNewestQueued,
  withVerdict,
  type HandIn,
  type KeptVerdict,
  type NewHandIn,
} from './hand-in-state.js';

export interface KeptDecision extends Omit<Decision, 'isFlagged'> {
  readonly by: string;
  readonly at: number;
  /** The evidence that it rests on. */
  readonly basis: string;
}

interface Imported {
  readonly ruleset: string;
  readonly download: string;
  readonly bundle: Bundle;
  readonly strays: readonly Accounted[] | undefined;
  /** Without its pictures, which each browser shrinks in its own way. */
  readonly filesHash: string;
}

export interface Paper extends Imported {
  readonly id: string;
  /** It has one. A list lets it wait in the queue as a student's do. */
  readonly handIns: readonly HandIn[];
  readonly pictures: number;
  /** The hashes of the files that it has had before. */
  readonly replaced: readonly string[];
  /** The last on each thing. `number` is its place in the class's log. */
  readonly decisions: readonly (KeptDecision & { readonly number: number })[];
  /** The class's, when it last changed. */
  readonly version: number;
}

export type PaperEntry =
  | {
      readonly type: 'paper';
      readonly paper: string;
      readonly imported: Imported;
      /** Left out where the files are the same. It comes with its verdict if they could not be sent. */
      readonly fresh:
        | { readonly handIn: NewHandIn; readonly pictures: number; readonly verdict?: KeptVerdict }
        | undefined;
    }
  | {
      readonly type: 'paper-verdict';
      readonly paper: string;
      readonly id: string;
      readonly verdict: KeptVerdict;
    }
  | {
      readonly type: 'paper-fault';
      readonly paper: string;
      readonly id: string;
      readonly notBefore: number | undefined;
    }
  | { readonly type: 'decision'; readonly paper: string; readonly decision: KeptDecision }
  | { readonly type: 'papers-again' | 'papers-removed'; readonly papers: readonly string[] };

export interface DeskState {
  readonly papers: ReadonlyMap<string, Paper>;
  /** The class's version when a paper last went, or a course file changed. */
  readonly deskChangedAt: number;
}

export function isPaperEntry(entry: object): entry is PaperEntry {
  return 'paper' in entry || 'papers' in entry;
}

/** It changes a copy, unless the class is being loaded. */
export function changeOfDesk(
  state: DeskState & { readonly version: number },
  entry: PaperEntry,
  isLoading: boolean,
): Partial<DeskState> {
  const papers = isLoading ? (state.papers as Map<string, Paper>) : new Map(state.papers);
  const version = state.version + 1;
  const change = (id: string, edit: (paper: Paper) => Partial<Paper>): void => {
    const paper = papers.get(id);
    if (paper) papers.set(id, { ...paper, ...edit(paper), version });
  };
  switch (entry.type) {
    case 'paper': {
      const { paper: id, imported, fresh } = entry;
      const earlier = papers.get(id);
      const { handIns = [], pictures = 0, decisions = [] } = earlier ?? {};
      const hashes = earlier ? [...earlier.replaced, earlier.filesHash] : [];
      const waiting = fresh?.verdict ? undefined : { order: version, faults: 0, notBefore: 0 };
      const handIn = fresh && {
        ...fresh.handIn,
        ...(fresh.verdict && { verdict: fresh.verdict }),
        lesson: 0,
        order: version,
        run: 1,
        waiting,
      };
      papers.set(id, {
        ...imported,
        id,
        version,
        decisions,
        replaced: hashes.filter((hash) => hash !== imported.filesHash),
        handIns: handIn ? [handIn] : handIns,
        pictures: fresh?.pictures ?? pictures,
      });
      break;
    }
    case 'paper-verdict':
      change(entry.paper, ({ handIns }) => ({
        handIns: withVerdict(handIns, entry.id, entry.verdict),
      }));
      break;
    case 'paper-fault':
      change(entry.paper, ({ handIns }) => ({
        handIns: withFault(handIns, entry.id, entry.notBefore),
      }));
      break;
    case 'decision':
      change(entry.paper, ({ decisions }) => ({
        decisions: [
          ...decisions.filter(({ about }) => about !== entry.decision.about),
          { ...entry.decision, number: version },
        ],
      }));
      break;
    case 'papers-again':
      for (const id of entry.papers)
        change(id, ({ handIns }) => ({ handIns: withNewestQueued(handIns) }));
      break;
    case 'papers-removed':
      for (const id of entry.papers) papers.delete(id);
      return { papers, deskChangedAt: version };
  }
  return { papers };
}
