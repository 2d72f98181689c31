// The levels that this browser keeps. Every change starts from what is stored now, since another tab may have written.
import { forget, isForgetful, recall, recallAll, remember } from '../memory.js';
import type { Draft, MyLevel } from '../memory.js';

export const LONGEST_NAME = 64;
const NO_NAME = 'my-level';

export type Files = Draft['files'];
export type KeptLevel = MyLevel & { readonly key: string };

/** The newest first, removed ones included. */
export function keptLevels(): KeptLevel[] {
  return recallAll('level')
    .filter((level): level is KeptLevel => level.key !== undefined)
    .sort((a, b) => b.at - a.at);
}

export function keptLevel(key: string | undefined): KeptLevel | undefined {
  const level = key === undefined ? undefined : recall('level', key);
  return level && key !== undefined ? { ...level, key } : undefined;
}

export function addressOf({ key }: KeptLevel): string {
  return `level?mine=${key}`;
}

export function sameFiles(a: Files | undefined, b: Files): boolean {
  return (
    a?.length === b.length &&
    a.every(({ name, content }, index) => name === b[index]?.name && content === b[index].content)
  );
}

/** The level that an earlier opening of this draft made, if it has not been edited since. */
export function keptCopyOf({ name, files }: Draft): KeptLevel | undefined {
  return keptLevels().find(
    (level) => !level.isRemoved && level.name.startsWith(name) && sameFiles(level.files, files),
  );
}

/** `wanted`, with a number after it if a level other than `key` has that name. */
export function freeName(wanted: string, key?: string): string {
  const others = keptLevels().filter((level) => !level.isRemoved && level.key !== key);
  const taken = new Set(others.map(({ name }) => name));
  const start = wanted.trim().slice(0, LONGEST_NAME) || NO_NAME;
  let name = start;
  for (let count = 2; taken.has(name); count++)
    name = `${start.slice(0, LONGEST_NAME - ` ${count}`.length)} ${count}`;
  return name;
}

export function store(level: KeptLevel): KeptLevel {
  remember('level', level, level.key);
  return level;
}

export function addLevel({ name, files }: Draft): KeptLevel {
  return store({ key: newKey(), name: freeName(name), files, at: Date.now() });
}

/** Puts a copy among the removed levels, before a step that takes text away. */
export function keepAside({ name, files }: Draft): void {
  if (keptLevels().some((level) => level.isRemoved && sameFiles(level.files, files))) return;
  store({ key: newKey(), name, files, at: Date.now(), isRemoved: true });
}

export function removeLevel(key: string): void {
  const level = keptLevel(key);
  if (level) store({ ...level, isRemoved: true });
}

export function bringBack(key: string): void {
  const level = keptLevel(key);
  if (level) store({ ...level, name: freeName(level.name, key), isRemoved: false });
}

/** Spares a level that another tab has brought back meanwhile. */
export function deleteForGood(key: string): void {
  if (keptLevel(key)?.isRemoved) forget('level', key);
}

/** Takes in the first release's one draft and its uploads. Of those that share a name, the older count as removed. */
export function carryOver(): void {
  const uploads = recallAll('level').sort((a, b) => b.at - a.at);
  for (const upload of uploads) {
    if (upload.key !== undefined || upload.id === undefined) continue;
    store({ ...upload, key: upload.id, isRemoved: freeName(upload.name) !== upload.name });
  }

  const draft = recall('draft');
  if (!draft) return;
  if (!keptLevels().some(({ files }) => sameFiles(files, draft.files))) {
    const uploaded = keptLevels().find(
      ({ name, files, isRemoved }) => name === draft.name && !files && !isRemoved,
    );
    if (uploaded) removeLevel(uploaded.key);
    store({ ...addLevel(draft), id: uploaded?.id, isEdited: true });
  }
  if (!isForgetful()) forget('draft');
}

/** `crypto.randomUUID` is missing on plain http. */
function newKey(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join(
    '',
  );
}
