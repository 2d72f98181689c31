// Usage: node test/bench/profile.js FOLDER. Lists where the time went in a run with BENCH_PROFILE=FOLDER.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const folder = process.argv[2];
const own = new Map();
// The main thread's profiles have a 0 in this place of their name.
for (const file of readdirSync(folder).filter((name) => name.split('.')[4] === '0')) {
  const { nodes, samples } = JSON.parse(readFileSync(join(folder, file), 'utf8'));
  const names = new Map(
    nodes.map(({ id, callFrame }) => [id, `${callFrame.functionName} ${basename(callFrame.url)}`]),
  );
  for (const id of samples) own.set(names.get(id), (own.get(names.get(id)) ?? 0) + 1);
}
own.delete('(idle) ');
const total = [...own.values()].reduce((sum, count) => sum + count);
for (const [name, count] of [...own].sort(([, a], [, b]) => b - a).slice(0, 25)) {
  console.log(`${((100 * count) / total).toFixed(1).padStart(5)}%  ${name}`);
}
