import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const top = fileURLToPath(new URL('../..', import.meta.url));
/** The tests run this file as source. Worker threads and browsers always need the build. */
const isSource = import.meta.url.endsWith('.ts');
const BUILD = isSource ? join(top, 'dist') : top;

export const PACKAGE_ROOT = join(BUILD, '..');
export const SHIPPED_LEVELS = join(PACKAGE_ROOT, 'levels');
export const PAGE_FILES = join(BUILD, 'page');
/** The viewer in one file, with a place for a replay. */
export const OFFLINE_PAGE = join(PAGE_FILES, 'offline.html');
export const RELEASE_FILE = join(BUILD, 'release.txt');
export const WORKER_FILE = join(BUILD, 'server', 'workers', 'worker-main.js');
