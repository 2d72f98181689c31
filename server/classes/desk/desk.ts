import { accept, refuse, required } from '@mazecast/shared/basics/result';
import { lacking, type GameSet } from '@mazecast/shared/games/game-set';
import type {
  AcceptedPaper,
  NewDecision,
  NewPaper,
  PaperDecision,
  PaperList,
  Pictures,
} from '@mazecast/shared/protocol/papers';
import type { Referee } from '@mazecast/shared/referee/referee';
import type { Answer } from '../../basics/failures.js';
import { SIZES } from '../../basics/limits.js';
import { hashOf, newSecret } from '../../basics/secrets.js';
import type { Store } from '../../store/store.js';
import type { Classes } from '../classes.js';
import { filesOf, NO_ROOM } from '../hand-ins/files.js';
import type { HandInQueue } from '../hand-ins/queue.js';
import { readFiles, storedBytes, type StoredFile } from '../hand-ins/stored.js';
import { emptyReport } from '../hand-ins/verdicts.js';
import type { LiveClass } from '../live-class.js';
import { NO_CLASS } from '../state/class-state.js';
import { bytesOf } from '../state/hand-in-state.js';
import { planDecision } from './decisions.js';
import { handInOf, papersOf, schemeIn } from './papers.js';

interface Parts {
  readonly gameSet: GameSet;
  readonly store: Store;
  readonly classes: Classes;
  readonly queue: HandInQueue | undefined;
}

const NO_PAPER = refuse('not-found', 'The desk has no such paper. It may have been cleared.');
const TOO_MANY = refuse('class-full', `A class's desk takes ${SIZES.papers} papers.`);

/** Keeps the papers of a course site's download, and the markers' decisions on them. */
export class Desk {
  constructor(private readonly parts: Parts) {}

  /** A student who is there already keeps their decisions, and their verdict too if the files are the same. */
  async add(liveClass: LiveClass, sent: NewPaper): Promise<Answer<AcceptedPaper>> {
    const { gameSet, classes, queue } = this.parts;
    const { ruleset, download, bundle, strays, problem, pictures = [] } = sent;
    const checked = filesOf(sent);
    if (!checked.ok) return checked;
    const id = hashOf(`${ruleset} ${bundle.site} ${bundle.student.id}`).slice(0, 12);
    const filesHash = hashOf(JSON.stringify([checked.value, problem]));
    // The first download, dropped again, must not undo a later one.
    if (!sent.goBack && liveClass.state.papers.get(id)?.replaced.includes(filesHash))
      return accept({ id, isUnchanged: false, isOlder: true });
    const all: StoredFile[] = [
      ...checked.value,
      ...pictures.map((each) => ({ ...each, isPicture: true })),
    ];
    const report =
      problem === undefined
        ? undefined
        : emptyReport(gameSet, liveClass.state, ruleset, { problem });
    const content = JSON.stringify(report ? { report, sources: [] } : all);
    const stored = { hash: hashOf(content), bytes: Buffer.byteLength(content) };
    const handIn = {
      id: newSecret().slice(0, 12),
      ruleset,
      at: Date.now(),
      files: report ? undefined : stored,
    };
    const verdict = {
      ...stored,
      at: handIn.at,
      hasProblem: true,
      verdicts: {},
      isMachineFault: false,
    };
    const fresh = report ? { handIn, pictures: 0, verdict } : { handIn, pictures: pictures.length };
    const imported = { ruleset, download, bundle, strays, filesHash };
    const isSame = (): boolean => liveClass.state.papers.get(id)?.filesHash === filesHash;

    const wasSame = isSame();
    const answer = await liveClass.journal.commit(
      (draft): Answer<AcceptedPaper> | undefined => {
        const { state } = draft;
        const earlier = state.papers.get(id);
        if (state.isDeleted) return NO_CLASS;
        if (isSame() !== wasSame) return undefined;
        if (!earlier && state.papers.size >= SIZES.papers) return TOO_MANY;
        if (
          !wasSame &&
          storedBytes(state) - bytesOf(earlier?.handIns ?? []) + stored.bytes >
            SIZES.classHandInBytes
        )
          return NO_ROOM;
        if (
          !wasSame ||
          JSON.stringify([earlier?.bundle, earlier?.strays]) !== JSON.stringify([bundle, strays])
        )
          draft.add({ type: 'paper', paper: id, imported, fresh: wasSame ? undefined : fresh });
        return accept({ id, isUnchanged: wasSame });
      },
      // Nothing would ever release an attachment that no hand-in names.
      wasSame ? undefined : { attachment: { hash: stored.hash, content: () => content } },
    );
    if (!answer) return this.add(liveClass, sent);
    if (answer.ok) await Promise.all([queue?.flag(liveClass.id), classes.recordUse(liveClass)]);
    return answer;
  }

  /** `since` is the `version` of the list that the caller has. */
  list({ state }: LiveClass, referee: Referee, since: number): PaperList {
    const { id: ruleset } = referee.ruleset;
    const { items, hasRubric, show } = schemeIn(state, referee);
    const isWhole = since < state.deskChangedAt || since > state.version;
    const papers = papersOf(state, ruleset)
      .filter(({ version }) => isWhole || version > since)
      .map(show);
    const counts = Object.fromEntries(
      this.parts.gameSet.referees.map(({ ruleset: { id } }) => [id, papersOf(state, id).length]),
    );
    return { version: state.version, isWhole, items, hasRubric, papers, counts };
  }

  decide(
    { journal }: LiveClass,
    id: string,
    sent: NewDecision,
    by: string,
  ): Promise<Answer<PaperDecision>> {
    return journal.commit((draft) => {
      const paper = draft.state.papers.get(id);
      if (!paper) return NO_PAPER;
      const referee = this.parts.gameSet.findReferee(paper.ruleset);
      if (!referee) return lacking(paper.ruleset);
      const scheme = schemeIn(draft.state, referee);
      const planned = planDecision(scheme, paper, sent, by);
      if (!planned.ok) return planned;
      if (planned.value) draft.add({ type: 'decision', paper: id, decision: planned.value });
      const { decisions } = scheme.show(required(draft.state.papers.get(id), 'the paper'));
      return accept(
        required(
          decisions.find(({ about }) => about === sent.about),
          'its decision',
        ),
      );
    });
  }

  async pictures({ state }: LiveClass, id: string): Promise<Answer<Pictures>> {
    const paper = state.papers.get(id);
    if (!paper) return NO_PAPER;
    const files = (await readFiles(this.parts.store, handInOf(paper))) ?? [];
    return accept({
      pictures: files
        .filter(({ isPicture }) => isPicture)
        .map(({ name, content }) => ({ name, content })),
    });
  }

  async runAgain(
    { id: code, journal }: LiveClass,
    ruleset: string,
    id?: string,
  ): Promise<Answer<Record<string, never>>> {
    const answer = await journal.commit((draft) => {
      const chosen = papersOf(draft.state, ruleset).filter(
        (paper) => paper.id === (id ?? paper.id),
      );
      if (id !== undefined && chosen.length === 0) return NO_PAPER;
      const papers = chosen.filter((paper) => handInOf(paper).files).map((paper) => paper.id);
      if (papers.length > 0) draft.add({ type: 'papers-again', papers });
      return accept({});
    });
    await this.parts.queue?.flag(code);
    return answer;
  }
}
