// What the server's operator can do about classes, from another process.
import { parseJsonObject } from '@mazecast/shared/protocol/client-messages';
import { Unreadable } from '../basics/failures.js';
import { hashOf, newSecret } from '../basics/secrets.js';
import { inSlices } from '../basics/slices.js';
import { GAME_LOG } from '../games/games.js';
import { DAMAGED, pagesOf } from '../store/journal.js';
import { CLASS_LOG, QUEUE_LOG, type SharedStore, type Store } from '../store/store.js';
import { SPOTLIGHT_LOG } from './classes.js';
import { classFolding, spotlightIdOf } from './state/class-folding.js';
import { enrolledStudents, type ClassEntry, type ClassState } from './state/class-state.js';

interface ListedClass {
  readonly code: string;
  /** Undefined if the class is damaged. */
  readonly facts: { readonly name: string; readonly students: number } | undefined;
  readonly activeAt: number;
}

interface Notice {
  readonly code: string;
  readonly what: 'key' | 'deleted';
}

/** The most recently used first. */
export async function listClasses(store: SharedStore): Promise<ListedClass[]> {
  const listed: ListedClass[] = [];
  const logs = await store.idleSince(Number.MAX_SAFE_INTEGER, 2 ** 31 - 1);
  for (const log of logs.filter((name) => name.startsWith(CLASS_LOG))) {
    const found = await findClass(store, log.slice(CLASS_LOG.length));
    if (found) listed.push(found);
  }
  return listed.sort((a, b) => b.activeAt - a.activeAt);
}

export async function findClass(
  store: SharedStore,
  code: string,
): Promise<ListedClass | undefined> {
  const state = await load(store, code).catch(unlessDamaged);
  if (state === undefined) return undefined;
  const facts = state ? { name: state.name, students: enrolledStudents(state).length } : undefined;
  return { code, facts, activeAt: (await store.activeAt(CLASS_LOG + code)) ?? 0 };
}

export async function isStored(store: SharedStore, code: string): Promise<boolean> {
  return (await store.read(CLASS_LOG + code, 0, 1)).length > 0;
}

/** The old key stops working. Undefined if there is no such class. */
export async function replaceKey(
  store: SharedStore,
  code: string,
): Promise<{ name: string; key: string; assistants: number } | undefined> {
  const key = newSecret();
  const state = await append(store, code, { type: 'key', keyHash: hashOf(key) });
  if (!state) return undefined;
  await leaveNotice(store, { code, what: 'key' });
  return { name: state.name, key, assistants: state.assistants.length };
}

/** Nobody can use the class afterwards. Its data stays until a server takes the notice, or until `eraseClass`. */
export async function closeClass(store: SharedStore, code: string): Promise<void> {
  await append(store, code, { type: 'deleted' }).catch(unlessDamaged);
  await leaveNotice(store, { code, what: 'deleted' });
}

/** It takes what it needs from each entry that can be read, so it erases a damaged class too. */
export async function eraseClass(store: Store, code: string): Promise<void> {
  const logs = [QUEUE_LOG + code];
  for await (const page of pagesOf(store, CLASS_LOG + code))
    for (const json of page.map(parseJsonObject)) {
      const entry = json.ok ? (json.value as ClassEntry) : undefined;
      if (entry?.type === 'created') logs.push(SPOTLIGHT_LOG + spotlightIdOf(entry.keyHash));
      if (entry?.type === 'attempt' || entry?.type === 'cast')
        logs.push(GAME_LOG + entry.attempt.game);
    }
  await inSlices(logs, (log) => store.remove(log), { atOnce: 20 });
  await store.remove(CLASS_LOG + code);
}

/** A notice is a last use with the time 0 and no log. A server finds those with one cheap query, and none is lost while it is stopped. */
function leaveNotice(store: SharedStore, { code, what }: Notice): Promise<void> {
  return store.setLastUse(`notice:${what}:${code}:${newSecret()}`, { activeAt: 0, listed: false });
}

export function readNotice(name: string): Notice | undefined {
  const [, what, code] = /^notice:(key|deleted):(\w+):/.exec(name) ?? [];
  return code === undefined ? undefined : { code, what: what === 'key' ? what : 'deleted' };
}

/** Gives the state before the entry, or undefined if there is no such class. */
async function append(
  store: SharedStore,
  code: string,
  entry: ClassEntry,
): Promise<ClassState | undefined> {
  for (let state; (state = await load(store, code));) {
    const outcome = await store.append(CLASS_LOG + code, state.version, [JSON.stringify(entry)], {
      freesSpace: entry.type === 'deleted',
    });
    if (outcome === 'appended') return state;
  }
  return undefined;
}

function unlessDamaged(error: unknown): null {
  if (error instanceof Unreadable) return null;
  throw error;
}

async function load(store: SharedStore, code: string): Promise<ClassState | undefined> {
  let state: ClassState | undefined;
  for await (const page of pagesOf(store, CLASS_LOG + code)) {
    try {
      for (const entry of page.map((text) => JSON.parse(text) as ClassEntry))
        state = state ? classFolding.fold(state, entry, true) : await classFolding.open(entry);
    } catch (error) {
      throw new Unreadable(CLASS_LOG + code, DAMAGED, error);
    }
  }
  return state?.isDeleted ? undefined : state;
}
