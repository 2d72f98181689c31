// One page with no script and no link to anywhere, so that it can be mailed or archived as it is.
import { counted, escaped } from '@mazecast/shared/basics/text';
import type { Verdict } from '@mazecast/shared/referee/ledger';
import type { Referee, Rule } from '@mazecast/shared/referee/referee';
import type { Evidence } from '@mazecast/shared/referee/trial';
import { CHANGED, signatureOf, summaryOf } from '@mazecast/shared/referee/report';
import { evidenceParts } from './evidence.js';
import { describeLevels, type Marked } from './marks-csv.js';

const SIGNS: Record<Verdict, string> = { pass: '✓', variant: '≈', fail: '✗', unknown: '?' };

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
  mark { background: #c62828; color: #fff } section { border-top: 1px solid #d5d9de; margin-top: 1.5rem } :target { outline: 2px solid #0a4fa3 }`;

export function asPage(
  marked: readonly Marked[],
  referee: Referee,
  rules: readonly Rule[],
): string {
  const title = `${referee.ruleset.guide.title}: marks`;
  const unplayed = marked.filter(({ problem }) => problem !== undefined).length;
  const clean = marked.filter(({ ok }) => ok).length;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${STYLE}</style>
<main>
<h1 id="top">${title}</h1>
<p>${counted(marked.length, 'hand-in')}: ${clean} broke no rule, ${marked.length - clean - unplayed} broke some, and ${unplayed} could not be played. ${marked[0] ? escaped(signatureOf(marked[0])) : ''}</p>
<h2>The class at a glance</h2>
<p>${badge('pass')} the rule held. ${badge('variant')} another fair reading, with full points. ${badge('fail')} no points. ${badge('unknown')} set aside for you to judge. Choose a square to see its evidence.</p>
${glance(marked, rules)}
<h2>The rules most often broken</h2>
${mostBroken(marked, rules)}
<h2>Each hand-in</h2>
${marked.map(section).join('\n')}
</main>
</html>
`;
}

const badge = (verdict: Verdict): string =>
  `<b class="${verdict}">${SIGNS[verdict]} ${verdict}</b>`;

function glance(marked: readonly Marked[], rules: readonly Rule[]): string {
  const headings = ['points', 'set aside', ...rules.map(({ id }) => id), 'own levels'].map(
    (text) => `<th scope="col"><span>${text}</span></th>`,
  );
  const rows = marked.map((each, index) => {
    const cells = each.rules.map(({ id, verdict }) => {
      const target =
        verdict === 'pass' || (each.problem && verdict === 'unknown')
          ? `s${index}`
          : `s${index}-${id}`;
      return `<td class="${verdict}"><a href="#${target}" aria-label="${id}: ${verdict}">${SIGNS[verdict]}</a></td>`;
    });
    const { earned, outOf, setAside } = each.points;
    return `<tr><th scope="row"><a href="#s${index}">${escaped(each.path)}</a>${each.otherPrograms?.length ? ' (one of several)' : ''}</th><td>${earned} of ${outOf}</td><td>${setAside}</td>${cells.join('')}<td>${describeLevels(each)}</td></tr>`;
  });
  return `<div class="scrolls"><table class="glance"><thead><tr><th scope="col">Hand-in</th>${headings.join('')}</tr></thead>\n<tbody>${rows.join('\n')}</tbody></table></div>`;
}

function mostBroken(marked: readonly Marked[], rules: readonly Rule[]): string {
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

function section(each: Marked, index: number): string {
  const { path, problem, output, assumed = [], changed = [], otherPrograms = [], levels } = each;
  const list = (items: readonly string[]): string =>
    `<ul>${items.map((item) => `<li>${escaped(item)}</li>`).join('')}</ul>`;
  const remarks = each.rules.filter(
    ({ verdict }) => verdict === 'fail' || (verdict !== 'pass' && !problem),
  );
  const blocks = remarks.map(({ id, verdict, message, evidence }) => {
    const shown = evidence && verdict !== 'variant' ? evidenceBlock(evidence) : '';
    return `<p id="s${index}-${id}">${badge(verdict)} <b>${id}</b>: ${escaped(message)}</p>${shown}`;
  });
  const refused = levels
    .filter(({ ok }) => !ok)
    .map(
      (level) =>
        `<p>Its own level${level.path === '.' ? '' : ` in ${escaped(level.path)}`} is not as the handout has it:</p>${list(level.problems)}`,
    );
  return `<section id="s${index}"><h3>${escaped(path)}</h3>
<p>${escaped(problem ?? summaryOf(each))} <a href="#top">Back to the class</a></p>${output ? `<pre tabindex="0">${escaped(output)}</pre>` : ''}
${[...blocks, ...refused].join('\n')}
${assumed.length > 0 ? `<details${otherPrograms.length > 0 ? ' open' : ''}><summary>What the referee assumed</summary>${list(assumed)}</details>` : ''}
${changed.length > 0 ? `<p>${CHANGED}:</p>${list(changed)}` : ''}</section>`;
}

/** Each board is a block of its own, so that a narrow screen stacks them. */
function evidenceBlock(evidence: Evidence): string {
  const { keys, boards, output } = evidenceParts(evidence, (cell) => `\ue000${cell}\ue001`);
  const pre = (lines: readonly string[]): string =>
    `<pre tabindex="0">${escaped(lines.join('\n')).replace(/\ue000(.*?)\ue001/gu, '<mark>$1</mark>')}</pre>`;
  return `<p>${escaped(keys)}</p><div class="boards">${boards.map(pre).join('')}</div>${output.length > 0 ? pre(output) : ''}`;
}
