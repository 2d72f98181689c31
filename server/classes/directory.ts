// What the server's operator can do about classes, from another process.
import { Unreadable } from '../basics/failures.js';
import { hashOf, newSecret } from '../basics/secrets.js';
import { DAMAGED, pagesOf } from '../store/journal.js';
import { CLASS_LOG, type SharedStore } from '../store/store.js';
import { classFolding } from './state/class-folding.js';
import { enrolledStudents, type ClassEntry, type ClassState } from './state/class-state.js';

interface ListedClass {
  readonly code: string;
  /** Undefined if the class is damaged. */
  readonly facts: { readonly name: string; readonly students: number } | undefined;
  readonly activeAt: number;
}

/** The most recently used first. */
export async function listClasses(store: SharedStore): Promise<ListedClass[]> {
  const listed: ListedClass[] = [];
  const logs = await store.idleSince(Number.MAX_SAFE_INTEGER, 2 ** 31 - 1);
  for (const log of logs.filter((name) => name.startsWith(CLASS_LOG))) {
    const state = await load(store, log).catch((error: unknown) => {
      if (error instanceof Unreadable) return 'damaged' as const;
      throw error;
    });
    if (!state) continue;
    const facts =
      state === 'damaged'
        ? undefined
        : { name: state.name, students: enrolledStudents(state).length };
    listed.push({
      code: log.slice(CLASS_LOG.length),
      facts,
      activeAt: (await store.activeAt(log)) ?? 0,
    });
  }
  return listed.sort((a, b) => b.activeAt - a.activeAt);
}

/** The old key stops working. Undefined if there is no such class. */
export async function replaceKey(
  store: SharedStore,
  code: string,
): Promise<{ name: string; key: string } | undefined> {
  const key = newSecret();
  const entry = JSON.stringify({ type: 'key', keyHash: hashOf(key) } satisfies ClassEntry);
  for (let state; (state = await load(store, CLASS_LOG + code));) {
    if ((await store.append(CLASS_LOG + code, state.version, [entry])) === 'appended')
      return { name: state.name, key };
  }
  return undefined;
}

async function load(store: SharedStore, log: string): Promise<ClassState | undefined> {
  let state: ClassState | undefined;
  for await (const page of pagesOf(store, log)) {
    try {
      for (const entry of page.map((text) => JSON.parse(text) as ClassEntry))
        state = state ? classFolding.fold(state, entry, true) : await classFolding.open(entry);
    } catch (error) {
      throw new Unreadable(log, DAMAGED, error);
    }
  }
  return state?.isDeleted ? undefined : state;
}
