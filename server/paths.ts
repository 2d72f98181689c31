import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const above = fileURLToPath(new URL('..', import.meta.url));

/** This file runs from `dist/server/` when built, and from `server/` under the tests. */
export const PACKAGE_ROOT = existsSync(join(above, 'levels')) ? above : join(above, '..');
export const SHIPPED_LEVELS = join(PACKAGE_ROOT, 'levels');
export const PAGE_FILES = join(PACKAGE_ROOT, 'dist', 'page');
