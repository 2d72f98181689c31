const withVerdict = ({ report }, verdict) =>
  report.rules.filter((rule) => rule.verdict === verdict);

/** A bug that the referee lists as a fair reading is found if that variant is named. */
const isFound = (run) =>
  withVerdict(run, 'fail').length > 0 ||
  run.report.rules.some(({ variants = [] }) => variants.includes(run.expected));

/** Each gives what is wrong with one run, if anything is. */
const MISTAKES = {
  'false fails': (run) => !run.expected && (run.report.problem ?? said(withVerdict(run, 'fail'))),
  unknowns: (run) => !run.expected && said(withVerdict(run, 'unknown')),
  misses: (run) => run.expected && !isFound(run) && `not found: ${run.expected}`,
  'bugs that fail another rule': (run) =>
    run.expected && said(withVerdict(run, 'fail').filter(({ id }) => id !== run.expected)),
};

function said(rules) {
  return rules.map(({ id, message }) => `${id}: ${message}`).join(' | ');
}

const unique = (items) => [...new Set(items)];

export function summarise(results) {
  for (const set of unique(results.map((run) => run.set))) {
    const ofSet = results.filter((run) => run.set === set);
    for (const busy of unique(ofSet.map((run) => run.busy)))
      countMistakes(
        `${set}, ${busy ? 'busy' : 'quiet'}`,
        ofSet.filter((run) => run.busy === busy),
      );
    countChangedMarks(set, ofSet);
  }
}

function countMistakes(title, runs) {
  const correct = runs.filter((run) => !run.expected).length;
  const longest = Math.round(Math.max(...runs.map(({ seconds }) => seconds)));
  console.log(
    `\n${title}: ${correct} runs of correct programs, ${runs.length - correct} of bugs; the longest took ${longest} s`,
  );
  for (const [kind, mistakeIn] of Object.entries(MISTAKES)) {
    const wrong = runs.filter(mistakeIn);
    console.log(`  ${kind}: ${wrong.length} runs`);
    for (const name of unique(wrong.map((run) => run.name))) {
      const own = wrong.filter((run) => run.name === name);
      console.log(`    ${own.length} × ${name}: ${mistakeIn(own[0])}`);
    }
  }
}

function countChangedMarks(set, runs) {
  const markOf = ({ report: { points } }) => `${points.earned} of ${points.outOf}`;
  const changed = unique(runs.map(({ name }) => name))
    .map((name) => [name, unique(runs.filter((run) => run.name === name).map(markOf))])
    .filter(([, marks]) => marks.length > 1);
  console.log(`\n${set}: programs whose mark changed: ${changed.length}`);
  for (const [name, marks] of changed) console.log(`    ${name}: ${marks.join(', ')}`);
}
