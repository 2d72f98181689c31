export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const short = (value) =>
  Math.abs(value) >= 100 ? Math.round(value).toLocaleString('en') : value.toPrecision(3);

/** The median, and in brackets the least and the most. */
export function spread(values) {
  return `${short(median(values))} (${short(Math.min(...values))}–${short(Math.max(...values))})`;
}

export const column = (rounds, field) => rounds.map((round) => round[field]);

/** Round by round, so that a slow moment of the machine weighs on both sides. */
export function ratios(above, below, field) {
  return above.map((round, index) => round[field] / below[index][field]);
}

export function printTable(results, columns) {
  const rows = Object.entries(results).map(([name, rounds]) => [
    name,
    ...Object.keys(columns).map((field) => spread(column(rounds, field))),
  ]);
  const lines = [['', ...Object.values(columns)], ...rows];
  const widths = lines[0].map((_, index) => Math.max(...lines.map((line) => line[index].length)));
  for (const line of lines)
    console.log(`  ${line.map((cell, index) => cell.padEnd(widths[index])).join('   ')}`);
}

function judge(isMet, what, values, target) {
  console.log(`  ${isMet ? 'met   ' : 'MISSED'} ${what}: ${spread(values)}; target ${target}`);
}

export const atLeast = (what, values, target) =>
  judge(median(values) >= target, what, values, `at least ${target}`);
export const atMost = (what, values, target) =>
  judge(median(values) <= target, what, values, `at most ${target}`);
