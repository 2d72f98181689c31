import type * as Lecture from '../lecture/index.js';
import { useLazy } from '../parts/lazy-view.js';

let loaded: typeof Lecture | undefined;

/** The code for the spotlight and for raised hands. Most games need none of it, so it is undefined until it is needed and has come. */
export function useLecture(isNeeded: boolean): typeof Lecture | undefined {
  useLazy(async () => (loaded = await import('../lecture/index.js')), isNeeded && !loaded);
  return isNeeded ? loaded : undefined;
}
