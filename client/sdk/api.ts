import type { Checklist } from '@mazecast/shared/protocol/checklists';
import type {
  AssistantList,
  CreatedAssistant,
  CreatedClass,
  SpotlightLink,
} from '@mazecast/shared/protocol/class-bodies';
import type { AttemptList, ClassResults } from '@mazecast/shared/protocol/class-results';
import type {
  HandInDetail,
  HandInList,
  HandInSource,
  NewHandIn,
} from '@mazecast/shared/protocol/hand-ins';
import type {
  AcceptedPaper,
  Marks,
  MarksRequest,
  NewDecision,
  NewPaper,
  PaperDecision,
  PaperList,
  PapersToRun,
  Pictures,
} from '@mazecast/shared/protocol/papers';
import { BasicApi, classPath, decode, type CallOptions } from './basic-api.js';
import type { WaitOptions } from './errors.js';

/** The HTTP routes. */
export class Api extends BasicApi {
  /** `key` is the staff key, where the server has one. */
  createClass(name: string, options?: CallOptions): Promise<CreatedClass> {
    return this.json('POST', 'classes', options, { name });
  }

  addAssistant(
    code: string,
    key: string,
    name: string,
    options?: WaitOptions,
  ): Promise<CreatedAssistant> {
    return this.json('POST', `${classPath(code)}/assistants`, { ...options, key }, { name });
  }

  assistants(code: string, key: string, options?: WaitOptions): Promise<AssistantList> {
    return this.json('GET', `${classPath(code)}/assistants`, { ...options, key });
  }

  async revokeAssistant(
    code: string,
    key: string,
    id: string,
    options?: WaitOptions,
  ): Promise<void> {
    await this.json('DELETE', `${classPath(code)}/assistants/${encodeURIComponent(id)}`, {
      ...options,
      key,
    });
  }

  /** The lasting address that shows the class's spotlight. */
  shareSpotlight(code: string, key: string, options?: WaitOptions): Promise<SpotlightLink> {
    return this.json('POST', `${classPath(code)}/spotlight-link`, { ...options, key });
  }

  attempts(
    code: string,
    key: string,
    student: string,
    options?: WaitOptions,
  ): Promise<AttemptList> {
    return this.json('GET', `${studentPath(code, student)}/attempts`, { ...options, key });
  }

  async sendChecklist(
    code: string,
    token: string,
    checklist: Checklist,
    options?: WaitOptions,
  ): Promise<void> {
    await this.json('POST', `${classPath(code)}/checklists`, { ...options, key: token }, checklist);
  }

  /** Without a `ruleset`, their last one. */
  checklist(
    code: string,
    key: string,
    student: string,
    { ruleset, ...options }: WaitOptions & { readonly ruleset?: string } = {},
  ): Promise<Checklist> {
    const query = ruleset === undefined ? '' : `?ruleset=${encodeURIComponent(ruleset)}`;
    return this.json('GET', `${studentPath(code, student)}/checklist${query}`, { ...options, key });
  }

  async approveClass(code: string, staffKey: string, options?: WaitOptions): Promise<void> {
    await this.json('POST', `${classPath(code)}/approval`, { ...options, key: staffKey });
  }

  handIn(
    code: string,
    token: string,
    handIn: NewHandIn,
    options?: WaitOptions,
  ): Promise<{ id: string }> {
    return this.json('POST', `${classPath(code)}/hand-ins`, { ...options, key: token }, handIn);
  }

  /** A student's own, or for the staff those of `student`. */
  handIns(
    code: string,
    key: string,
    { student = '', ...options }: WaitOptions & { readonly student?: string } = {},
  ): Promise<HandInList> {
    const path = `${classPath(code)}/hand-ins?student=${encodeURIComponent(student)}`;
    return this.json('GET', path, { ...options, key });
  }

  handInDetail(
    code: string,
    key: string,
    id: string,
    options?: WaitOptions,
  ): Promise<HandInDetail> {
    return this.json('GET', handInPath(code, id), { ...options, key });
  }

  handInSource(
    code: string,
    key: string,
    id: string,
    options?: WaitOptions,
  ): Promise<HandInSource> {
    return this.json('GET', `${handInPath(code, id)}/source`, { ...options, key });
  }

  addPaper(
    code: string,
    key: string,
    paper: NewPaper,
    options?: WaitOptions,
  ): Promise<AcceptedPaper> {
    return this.json('POST', `${classPath(code)}/papers`, { ...options, key }, paper);
  }

  /** With `since`, the `version` of an earlier answer, it may give only what has changed. */
  papers(
    code: string,
    key: string,
    ruleset: string,
    { since = 0, ...options }: WaitOptions & { readonly since?: number } = {},
  ): Promise<PaperList> {
    return this.json('GET', `${papersPath(code, ruleset)}&since=${since}`, { ...options, key });
  }

  paperPictures(code: string, key: string, id: string, options?: WaitOptions): Promise<Pictures> {
    return this.json('GET', `${paperPath(code, id)}/pictures`, { ...options, key });
  }

  decide(
    code: string,
    key: string,
    id: string,
    decision: NewDecision,
    options?: WaitOptions,
  ): Promise<PaperDecision> {
    return this.json('POST', `${paperPath(code, id)}/decisions`, { ...options, key }, decision);
  }

  async runPapersAgain(
    code: string,
    key: string,
    which: PapersToRun,
    options?: WaitOptions,
  ): Promise<void> {
    await this.json('POST', `${classPath(code)}/papers/runs`, { ...options, key }, which);
  }

  async clearPapers(
    code: string,
    key: string,
    ruleset: string,
    options?: WaitOptions,
  ): Promise<void> {
    await this.json('DELETE', papersPath(code, ruleset), { ...options, key });
  }

  exportMarks(
    code: string,
    key: string,
    request: MarksRequest,
    options?: WaitOptions,
  ): Promise<Marks> {
    return this.json('POST', `${classPath(code)}/marks`, { ...options, key }, request);
  }

  results(code: string, key: string, options?: WaitOptions): Promise<ClassResults> {
    return this.json('GET', `${classPath(code)}/results`, { ...options, key });
  }

  async resultsCsv(code: string, key: string, options?: WaitOptions): Promise<string> {
    return decode(await this.bytes('GET', `${classPath(code)}/results.csv`, { ...options, key }));
  }

  /** An Excel workbook, with its dates in this machine's time zone. */
  resultsXlsx(code: string, key: string, options?: WaitOptions): Promise<ArrayBuffer> {
    const zone = encodeURIComponent(new Intl.DateTimeFormat().resolvedOptions().timeZone);
    return this.bytes('GET', `${classPath(code)}/results.xlsx?zone=${zone}`, { ...options, key });
  }

  async deleteClass(code: string, key: string, options?: WaitOptions): Promise<void> {
    await this.json('DELETE', classPath(code), { ...options, key });
  }
}

function handInPath(code: string, id: string): string {
  return `${classPath(code)}/hand-ins/${encodeURIComponent(id)}`;
}

function papersPath(code: string, ruleset: string): string {
  return `${classPath(code)}/papers?ruleset=${encodeURIComponent(ruleset)}`;
}

function paperPath(code: string, id: string): string {
  return `${classPath(code)}/papers/${encodeURIComponent(id)}`;
}

function studentPath(code: string, student: string): string {
  return `${classPath(code)}/students/${encodeURIComponent(student)}`;
}
