import { counted, escaped } from '@mazecast/shared/basics/text';
import { signatureOf } from '@mazecast/shared/referee/report';
import { worthOf } from '@mazecast/shared/referee/rubric';
import type { Marked, Marking } from './marked.js';
import { describeLevels } from './marks-csv.js';
import { badge, list, page, reasonsFor, SIGNS } from './page-parts.js';

/** For the marker: the whole class. */
export function marksPage(marked: readonly Marked[], marking: Marking): string {
  const count = (test: (each: Marked) => boolean): number => marked.filter(test).length;
  const unplayed = count(({ report }) => report.problem !== undefined);
  const clean = count(
    ({ report, rules }) => !report.problem && rules.every(({ verdict }) => verdict !== 'fail'),
  );
  const twins = identicalGroups(marked);
  return page(
    `${marking.title}: marks`,
    `<p>${counted(marked.length, 'hand-in')}: ${clean} broke no rule, ${marked.length - clean - unplayed} broke some, and ${unplayed} could not be played. Final marks: ${count(({ mark }) => mark.isFinal)}. ${marked[0] ? escaped(signatureOf(marked[0].report)) : ''}</p>
${twins.length > 0 ? `<h2>Identical hand-ins</h2>${list(twins)}` : ''}
<h2>The class at a glance</h2>
<p>${badge('pass')} the rule held. ${badge('variant')} another fair reading, with full points. ${badge('fail')} no points. ${badge('unknown')} set aside for you to judge. Choose a square to see its evidence.</p>
${glance(marked, marking)}
<h2>The rules most often broken</h2>
${mostBroken(marked, marking)}
<h2>Each hand-in</h2>
${marked.map((each, index) => section(each, marking, index)).join('\n')}`,
  );
}

/** For one student. */
export function feedbackPage(each: Marked, marking: Marking): string {
  const held = each.rules.filter(({ verdict }) => verdict === 'pass');
  return page(
    `${marking.title}: feedback for ${each.bundle?.student.name ?? each.stem}`,
    `${reasonsFor(each, marking, 'rule')}
${held.length > 0 ? `<h2>What holds</h2>${list(held.map(({ id, demand }) => `${id}, worth ${worthOf(marking.items, id)}: ${demand}`))}` : ''}
<p>${escaped(signatureOf(each.report))}</p>`,
  );
}

/** A sentence for each set of hand-ins with the same source. */
export function identicalGroups(marked: readonly Marked[]): string[] {
  const groups = marked
    .filter(({ identical }) => identical.length > 0)
    .map(({ label, identical }) => [label, ...identical].sort().join(', '));
  return [...new Set(groups)].map((names) => `These have the same source: ${names}.`);
}

function glance(marked: readonly Marked[], { rules, items }: Marking): string {
  const headings = ['points', 'set aside', ...rules.map(({ id }) => id), 'own levels'].map(
    (text) => `<th scope="col"><span>${text}</span></th>`,
  );
  const worths = rules.map(({ id }) => `<td>${worthOf(items, id)}</td>`);
  const rows = marked.map((each, index) => {
    const { report, mark } = each;
    const cells = each.rules.map(({ id, verdict }) => {
      const target =
        verdict === 'pass' || (report.problem && verdict === 'unknown')
          ? `s${index}`
          : `s${index}-${id}`;
      return `<td class="${verdict}"><a href="#${target}" aria-label="${id}: ${verdict}">${SIGNS[verdict]}</a></td>`;
    });
    const notes = [
      report.otherPrograms?.length && 'one of several',
      each.bundle?.student.late && 'late',
    ].filter(Boolean);
    return `<tr><th scope="row"><a href="#s${index}">${escaped(each.name)}</a>${notes.map((note) => ` (${note})`).join('')}</th><td${mark.isFinal ? '' : ' class="unknown"'}>${mark.earned} of ${mark.total}${mark.isFinal ? '' : ' so far'}</td><td>${mark.setAside}</td>${cells.join('')}<td>${describeLevels(report)}</td></tr>`;
  });
  return `<div class="scrolls"><table class="glance"><thead><tr><th scope="col">Hand-in</th>${headings.join('')}</tr>
<tr><th scope="row">Worth</th><td>${marked[0]?.mark.total ?? ''}</td><td></td>${worths.join('')}<td></td></tr></thead>\n<tbody>${rows.join('\n')}</tbody></table></div>`;
}

function mostBroken(marked: readonly Marked[], { rules }: Marking): string {
  const failures = (id: string): number =>
    marked.filter((each) => each.rules.some((rule) => rule.id === id && rule.verdict === 'fail'))
      .length;
  const played = marked.filter(({ rules: own }) =>
    own.some(({ verdict }) => verdict !== 'unknown'),
  ).length;
  const rows = rules
    .map(({ id, demand }) => ({ id, demand, count: failures(id) }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count)
    .map(
      ({ id, demand, count }) =>
        `<tr><td>${id}</td><td>${count} of ${played}</td><td>${escaped(demand)}</td></tr>`,
    );
  if (rows.length === 0) return '<p>No rule was seen to be broken.</p>';
  return `<table><tr><th>Rule</th><th>Broken by, of those played</th><th>The handout demands</th></tr>${rows.join('\n')}</table>`;
}

function section(each: Marked, marking: Marking, index: number): string {
  const { name, bundle } = each;
  return `<section id="s${index}"><h3>${escaped(bundle ? `${name} (${bundle.student.id})` : name)}</h3>
${bundle?.doubt ? `<p>${escaped(bundle.doubt)}</p>` : ''}${reasonsFor(each, marking, `s${index}`)}
<p><a href="#top">Back to the class</a></p></section>`;
}
