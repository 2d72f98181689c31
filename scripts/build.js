// Usage: node scripts/build.js. Builds dist/, which is all the code that the package ships.
import { rmSync } from 'node:fs';
import { buildDeclarations } from './build/declarations.js';
import { buildNodeCode } from './build/node-code.js';
import { buildPage } from './build/page.js';

rmSync('dist', { recursive: true, force: true });
await Promise.all([buildNodeCode('dist'), buildPage('dist')]);
buildDeclarations('dist');
