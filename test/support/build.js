import { buildNodeCode } from '../../scripts/build/node-code.js';
import { buildPage } from '../../scripts/build/page.js';

/** Worker threads, the command and the page run from dist/, so every run of mocha renews it first. */
export async function mochaGlobalSetup() {
  await Promise.all([buildNodeCode('dist'), buildPage('dist')]);
}
