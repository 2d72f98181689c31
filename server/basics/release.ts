import { readFileSync } from 'node:fs';
import { RELEASE_FILE } from './paths.js';

/** The package's version and, if it was built from git, the commit, as in "0.1.0+c435717". */
export function readRelease(): string {
  return readFileSync(RELEASE_FILE, 'utf8');
}
