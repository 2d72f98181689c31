// What the files of a marking are made from, whether a command or the desk has gathered it.
import { harmless } from '@mazecast/shared/basics/text';
import { aboutRule, markOf, type Decision, type Mark } from '@mazecast/shared/marking/mark';
import type { Bundle } from '@mazecast/shared/marking/pile';
import type { HandInReport } from '@mazecast/shared/protocol/hand-ins';
import type { RubricItem } from '@mazecast/shared/referee/referee';
import { hashOf } from '../basics/secrets.js';

export interface Refereed {
  readonly path: string;
  /** Given for a hand-in from a course site. */
  readonly bundle?: Bundle | undefined;
  readonly report: HandInReport;
  readonly sources: readonly { readonly name: string; readonly text: string }[];
  readonly decisions: readonly Decision[];
}

export interface Marking {
  readonly title: string;
  readonly items: readonly RubricItem[];
  readonly hasRubric: boolean;
  readonly rules: readonly { readonly id: string; readonly demand: string }[];
  readonly all: readonly Refereed[];
}

export interface Marked extends Refereed {
  readonly name: string;
  /** With their id, where another has the same name. */
  readonly label: string;
  /** One for each of the marking's rules, after any decision on it. */
  readonly rules: readonly (HandInReport['rules'][number] & {
    readonly decision?: Decision | undefined;
  })[];
  readonly mark: Mark;
  /** The labels of those who handed in the same source. */
  readonly identical: readonly string[];
  /** Theirs alone, and safe as the name of a file. */
  readonly stem: string;
}

export const PROGRAM_FILE = /\.(java|c|cc|cpp|cxx|h|hh|hpp|py|js|mjs|sh)$/i;
const UNCHECKED = {
  verdict: 'unknown',
  message: 'It has not been put to the test.',
  worth: 0,
} as const;

export function nameOf({ path, bundle }: Pick<Refereed, 'path' | 'bundle'>): string {
  return bundle?.student.name ?? path;
}

/** The same for sources that differ only in their names, blanks and line ends. Undefined without any. */
export function fingerprintOf(sources: Refereed['sources']): string | undefined {
  const texts = sources
    .filter(({ name }) => PROGRAM_FILE.test(name))
    .map(({ text }) => text.replace(/\s/g, ''));
  return texts.join('') === '' ? undefined : hashOf(texts.sort().join('\n'));
}

export function markAll({ items, rules, all }: Marking): Marked[] {
  const prints = all.map(({ sources }) => fingerprintOf(sources));
  const stems = new Set<string>();
  const names = all.map(nameOf);
  const labelOf = (each: Refereed): string => {
    const name = nameOf(each);
    const isShared = names.indexOf(name) !== names.lastIndexOf(name);
    return isShared && each.bundle ? `${name} (${each.bundle.student.id})` : name;
  };
  return all.map((each, index) => {
    const { report, decisions, bundle, path } = each;
    const verdicts = Object.fromEntries(report.rules.map(({ id, verdict }) => [id, verdict]));
    const wanted = bundle
      ? `${bundle.student.name}_${bundle.student.id}`
      : (path.split(/[\\/]/).findLast(Boolean) ?? '');
    const plain = harmless(wanted)
      .replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '_')
      .slice(0, 80);
    let stem = plain;
    for (let number = 2; stems.has(stem.toLowerCase()); number++) stem = `${plain}_${number}`;
    stems.add(stem.toLowerCase());
    return {
      ...each,
      name: nameOf(each),
      label: labelOf(each),
      stem,
      mark: markOf(items, verdicts, decisions),
      identical: all
        .filter((_, other) => other !== index && prints[index] && prints[other] === prints[index])
        .map(labelOf),
      rules: rules.map((rule) => {
        const own = report.rules.find(({ id }) => id === rule.id) ?? { ...rule, ...UNCHECKED };
        const decision = decisions.find(({ about }) => about === aboutRule(rule.id));
        return { ...own, verdict: decision?.verdict ?? own.verdict, decision };
      }),
    };
  });
}

export function commentOn({ decisions }: Refereed): string | undefined {
  return decisions.find(({ about }) => about === 'comment')?.text;
}
