// Usage: node test/released/record.js FOLDER COMMIT. Records the surface of a built checkout as released.
import { writeFileSync } from 'node:fs';
import { readSurface } from './surface.js';

const [folder, commit] = process.argv.slice(2);
if (!commit) throw new Error('Give the folder of a built checkout, and the commit that it is at.');
const { parts, definitions } = await readSurface(folder);
const lines = (items) => items.join(',\n');
const named = Object.entries(parts).map(
  ([name, part]) => `${JSON.stringify(name)}:${JSON.stringify(part)}`,
);
const numbered = definitions.map((definition) => JSON.stringify(definition));
// A release never changes, so an existing file is not overwritten.
writeFileSync(
  new URL(`surfaces/${commit}.json`, import.meta.url),
  `{"parts":{\n${lines(named)}\n},"definitions":[\n${lines(numbered)}\n]}\n`,
  { flag: 'wx' },
);
