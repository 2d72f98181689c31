// Schema 1 kept a whole level inside each entry that used one. This file describes released data, so it never changes.
import { hashOf } from '../basics/secrets.js';
import type { Attachment } from './store.js';

interface LevelHolder {
  level?: { floors?: unknown; hash?: string };
}

/** The entry as schema 2 has it. Undefined if it holds no level, or is damaged: then it stays as it is. */
export function detachLevel(text: string): { entry: string; attachment: Attachment } | undefined {
  if (!text.includes('"floors":[')) return undefined;
  try {
    const entry = JSON.parse(text) as LevelHolder & { plan?: LevelHolder };
    const { level } = entry.plan ?? entry;
    if (!level || !Array.isArray(level.floors)) return undefined;
    const content = JSON.stringify(level.floors);
    level.hash = hashOf(content);
    delete level.floors;
    return {
      entry: JSON.stringify(entry),
      attachment: { hash: level.hash, content: () => content },
    };
  } catch {
    return undefined;
  }
}
