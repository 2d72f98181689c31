// A page has no script and no link to anywhere, so that it can be mailed or archived as it is.
import { escaped } from '@mazecast/shared/basics/text';
import { aboutItem, describeMark } from '@mazecast/shared/marking/mark';
import { evidenceParts, type ShownEvidence } from '@mazecast/shared/referee/evidence-text';
import type { Verdict } from '@mazecast/shared/referee/verdict';
import { CHANGED } from '@mazecast/shared/referee/report';
import { worthOf } from '@mazecast/shared/referee/rubric';
import { commentOn, type Marked, type Marking } from './marked.js';

export const SIGNS: Record<Verdict, string> = { pass: '✓', variant: '≈', fail: '✗', unknown: '?' };

const STYLE = `
  body { font: 16px/1.45 system-ui, sans-serif; margin: 1.5rem auto; padding: 0 1rem; max-width: 75rem; color: #1b1f24; background: #fff }
  a { color: #0a4fa3 } h3, tbody th[scope] { overflow-wrap: anywhere }
  .boards { display: flex; flex-wrap: wrap; gap: 0 .6rem } .boards pre { margin: .2rem 0; max-width: 100% }
  .scrolls, pre { overflow-x: auto } pre { background: #f4f5f7; padding: .6rem; line-height: 1.15 }
  table { border-collapse: collapse } th, td { padding: .2rem .5rem; border: 1px solid #d5d9de; text-align: left }
  .glance td { text-align: center; white-space: nowrap } .glance td a { color: inherit; display: block; text-decoration: none }
  .glance tbody th { min-width: 9rem; font-weight: normal } .glance thead th { vertical-align: bottom; white-space: nowrap }
  .glance thead span { writing-mode: vertical-rl; rotate: 180deg }
  .pass { background: #dcf3e1 } .variant { background: #dcebfa } .fail { background: #fbd9d7 } .unknown { background: #fdf0c8 }
  b.pass, b.variant, b.fail, b.unknown { padding: 0 .4rem; border-radius: .2rem }
  .said { white-space: pre-wrap; border-left: 4px solid #0a4fa3; padding-left: .6rem } p, td, li { overflow-wrap: break-word }
  mark { background: #c62828; color: #fff } section { border-top: 1px solid #d5d9de; margin-top: 1.5rem } :target { outline: 2px solid #0a4fa3 }`;

export function page(title: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escaped(title)}</title>
<style>${STYLE}</style>
<main>
<h1 id="top">${escaped(title)}</h1>
${body}
</main>
</html>
`;
}

export const badge = (verdict: Verdict): string =>
  `<b class="${verdict}">${SIGNS[verdict]} ${verdict}</b>`;
export const list = (items: readonly string[]): string =>
  `<ul>${items.map((item) => `<li>${escaped(item)}</li>`).join('')}</ul>`;
const said = (text: string | undefined): string =>
  text ? `<p class="said">${escaped(text)}</p>` : '';

/** One student's mark, with all its reasons, and nothing of any other student. `anchor` begins the ids of its rules. */
export function reasonsFor(each: Marked, { items, hasRubric }: Marking, anchor: string): string {
  const {
    problem,
    output,
    assumed = [],
    changed = [],
    otherPrograms = [],
    levels,
    style = [],
  } = each.report;
  const whole = each.decisions.find(({ about }) => about === 'mark');
  const remarks = each.rules.filter(
    ({ verdict, decision }) => decision ?? (verdict === 'fail' || (verdict !== 'pass' && !problem)),
  );
  const blocks = remarks.map(({ id, verdict, demand, message, evidence, decision }) => {
    const shown =
      evidence && (verdict === 'fail' || verdict === 'unknown') ? evidenceBlock(evidence) : '';
    const words = decision
      ? `${demand} The marker has decided this.`
      : verdict === 'variant'
        ? `${message} That costs nothing.`
        : message;
    return `<p id="${anchor}-${id}">${badge(verdict)} <b>${id}</b>, worth ${worthOf(items, id)}: ${escaped(words)}</p>${said(decision?.text)}${shown}`;
  });
  const refused = levels
    .filter(({ ok }) => !ok)
    .map(
      (level) =>
        `<p>Its own level${level.path === '.' ? '' : ` in ${escaped(level.path)}`} is not as the handout has it:</p>${list(level.problems)}`,
    );
  return [
    `<p><b>${each.mark.isFinal ? 'Mark' : 'Not final'}: ${describeMark(each.mark)}.</b>${whole ? ' The marker has set it as a whole.' : ''}${each.bundle?.student.late ? ' It was handed in late.' : ''}</p>`,
    said(whole?.text) + said(commentOn(each)),
    problem ? `<p>${escaped(problem)}</p>` : '',
    output ? `<pre tabindex="0">${escaped(output)}</pre>` : '',
    hasRubric || each.decisions.some(({ points }) => points !== undefined) ? itemTable(each) : '',
    ...blocks,
    style.length > 0 ? `<p>Facts about its style:</p>${list(style)}` : '',
    ...refused,
    assumed.length > 0
      ? `<details${otherPrograms.length > 0 ? ' open' : ''}><summary>What the referee assumed</summary>${list(assumed)}</details>`
      : '',
    changed.length > 0 ? `<p>${CHANGED}:</p>${list(changed)}` : '',
  ]
    .filter(Boolean)
    .join('\n');
}

function itemTable({ mark, rules, decisions }: Marked): string {
  const rows = mark.items.map((item) => {
    const decision = decisions.find(({ about }) => about === aboutItem(item));
    const parts = rules
      .filter(({ id }) => item.rules.includes(id))
      .map(({ id, verdict }) => `<b class="${verdict}">${SIGNS[verdict]} ${id}</b>`);
    const open = item.setAside > 0 ? `, and ${item.setAside} not judged` : '';
    const by = decision ? ['Given by the marker.', escaped(decision.text ?? '')] : [];
    return `<tr><th scope="row">${escaped(item.name)}</th><td>${item.earned} of ${item.points}${open}</td><td>${[...parts, ...by].join(' ')}</td></tr>`;
  });
  return `<table><tr><th>Item</th><th>Points</th><th>Shown by</th></tr>${rows.join('')}</table>`;
}

/** Each board is a block of its own, so that a narrow screen stacks them. */
function evidenceBlock(evidence: ShownEvidence): string {
  const { keys, boards, output } = evidenceParts(evidence, (cell) => `\ue000${cell}\ue001`);
  const pre = (lines: readonly string[]): string =>
    `<pre tabindex="0">${escaped(lines.join('\n')).replace(/\ue000(.*?)\ue001/gu, '<mark>$1</mark>')}</pre>`;
  return `<p>${escaped(keys)}</p><div class="boards">${boards.map(pre).join('')}</div>${output.length > 0 ? pre(output) : ''}`;
}
