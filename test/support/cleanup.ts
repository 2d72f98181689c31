import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

// Mocha loads its hooks apart from the tests, so the two copies of this file share the list here.
const actions = (globalThis[Symbol.for('mazecast.cleanup')] ??= []);

/** Runs after the current test, the latest first. */
export function afterTest(action) {
  actions.push(action);
}

export const mochaHooks = {
  async afterEach() {
    const failures = [];
    for (const action of actions.splice(0).reverse()) {
      await Promise.resolve()
        .then(action)
        .catch((error) => failures.push(error));
    }
    if (failures.length > 0) throw failures[0];
  },
};

/** A folder that lasts for one test, holding `files` by their relative paths. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'mazecast-'));
  afterTest(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
