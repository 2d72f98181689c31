import { readdirSync, realpathSync, statSync, type Stats } from 'node:fs';
import { join, sep } from 'node:path';
import { causeOf } from '@mazecast/shared/basics/errors';
import { counted } from '@mazecast/shared/basics/text';
import { Failure } from '../failure.js';

const SCENARIO_FILE = /\.ya?ml$/i;
const MOST_NAMED = 5;

export interface Found {
  readonly files: readonly string[];
  /** Sentences that account for everything else that is there. */
  readonly skipped: readonly string[];
}

/** The file itself, or the scenario files in a folder and below it, in the order of their names. */
export function findScenarioFiles(path: string): Found {
  if (!statsOf(path)?.isDirectory()) return { files: [path], skipped: [] };
  const top = realpathSync(path);
  const files: string[] = [];
  const skipped: string[] = [];
  const others: string[] = [];
  const visited = new Map([[top, path]]);

  const whyNotEnter = (name: string, real: string): string | undefined => {
    if (name.startsWith('.')) return 'it is hidden. Name it to run it';
    if (name === 'node_modules') return 'it holds other packages. Name it to run it';
    const twin = visited.get(real);
    if (twin !== undefined) return `it is the same folder as ${twin}`;
    return top.startsWith(join(real, sep)) ? `it is a link to a folder above ${path}` : undefined;
  };
  const visit = (folder: string): void => {
    for (const name of namesIn(folder)) {
      const entry = join(folder, name);
      const stats = statsOf(entry);
      if (stats?.isDirectory()) {
        const real = realpathSync(entry);
        const why = whyNotEnter(name, real);
        if (why) skipped.push(`Skipped ${entry}: ${why}.`);
        else {
          visited.set(real, entry);
          visit(entry);
        }
      } else if (SCENARIO_FILE.test(name)) {
        // Reading a pipe would wait for ever. A broken link fails when it is read.
        if (stats && !stats.isFile()) throw new Failure(`Cannot read ${entry}: it is not a file.`);
        files.push(entry);
      } else if (stats) others.push(entry);
      else skipped.push(`Skipped ${entry}: it leads to nothing that can be read.`);
    }
  };
  visit(path);

  if (others.length > 0) skipped.push(describeOthers(others));
  if (files.length > 0) return { files, skipped };
  throw new Failure([`There is no .yaml file in ${path}, or below it.`, ...skipped].join('\n'));
}

function describeOthers(paths: readonly string[]): string {
  const more = paths.length > MOST_NAMED ? ` and ${paths.length - MOST_NAMED} more` : '';
  const named = paths.slice(0, MOST_NAMED).join(', ');
  return `Skipped ${counted(paths.length, 'file')} without .yaml or .yml at the end: ${named}${more}.`;
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    throw new Failure(`Cannot read ${folder}: ${causeOf(error)}`);
  }
}

/** Undefined for what is missing or forbidden, and for links that go round in a circle. */
function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
