// What this user's terminal remembers between runs. Each item has its own file, so that two runs never overwrite each other.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

interface Items {
  /** By server, class and name. */
  student: { readonly token: string };
  /** The name that was last used, by server and class. */
  name: string;
  /** The last cast outside a class, by server, game and folder. */
  cast: { readonly game: string; readonly token: string };
  /** An upload, by server and floors. */
  level: { readonly id: string };
  /** A class's build and run commands, once the user has allowed them. */
  allowed: true;
}

export function memoryFolder(): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  return join(XDG_STATE_HOME || LOCALAPPDATA || join(homedir(), '.local', 'state'), 'mazecast');
}

export function recall<Kind extends keyof Items>(kind: Kind, id: unknown): Items[Kind] | undefined {
  try {
    return JSON.parse(readFileSync(pathOf(kind, id), 'utf8')) as Items[Kind];
  } catch {
    return undefined;
  }
}

/** False if it cannot be written. */
export function remember<Kind extends keyof Items>(
  kind: Kind,
  id: unknown,
  value: Items[Kind],
): boolean {
  try {
    mkdirSync(memoryFolder(), { recursive: true, mode: 0o700 });
    writeFileSync(pathOf(kind, id), JSON.stringify(value), { mode: 0o600 });
    return true;
  } catch {
    return false;
  }
}

function pathOf(kind: string, id: unknown): string {
  const hash = createHash('sha256').update(JSON.stringify(id)).digest('hex').slice(0, 32);
  return join(memoryFolder(), `${kind}-${hash}.json`);
}
