/** What this browser remembers. Each item has its own key, so that two tabs never overwrite each other. */
const PREFIX = `mazecast ${new URL(document.baseURI).pathname} `;
const MOST_GAMES = 200;

/** Stands in where storage is blocked or full, so that a game at least lasts until a reload. */
const fallback = new Map<string, unknown>();

export interface MyGame {
  readonly game: string;
  readonly token: string;
  readonly level: string;
  readonly status: string;
  readonly turn: number;
  readonly class?: string | undefined;
  readonly at: number;
}

export interface Draft {
  readonly name: string;
  readonly files: readonly { readonly name: string; readonly content: string }[];
}

interface Items {
  theme: 'light' | 'dark';
  name: string;
  game: MyGame;
  odds: boolean;
  draft: Draft;
  class: { readonly code: string; readonly key: string; readonly name: string };
  student: {
    readonly code: string;
    readonly token: string;
    readonly game: string;
    readonly className: string | undefined;
    readonly at: number;
  };
  level: { readonly id: string; readonly name: string; readonly at: number };
}

export function recall<Kind extends keyof Items>(kind: Kind, id = ''): Items[Kind] | undefined {
  const key = `${PREFIX}${kind} ${id}`;
  try {
    return (fallback.get(key) ?? JSON.parse(localStorage.getItem(key) ?? 'null') ?? undefined) as
      Items[Kind] | undefined;
  } catch {
    return undefined;
  }
}

export function remember<Kind extends keyof Items>(kind: Kind, value: Items[Kind], id = ''): void {
  const key = `${PREFIX}${kind} ${id}`;
  try {
    localStorage.setItem(key, JSON.stringify(value));
    fallback.delete(key);
  } catch {
    fallback.set(key, value);
  }
}

export function forget(kind: keyof Items, id = ''): void {
  const key = `${PREFIX}${kind} ${id}`;
  if (!fallback.delete(key) && storedKeys().includes(key)) localStorage.removeItem(key);
}

export function recallAll<Kind extends keyof Items>(kind: Kind): Items[Kind][] {
  const start = `${PREFIX}${kind} `;
  const keys = new Set(
    [...storedKeys(), ...fallback.keys()].filter((key) => key.startsWith(start)),
  );
  return [...keys].flatMap((key) => recall(kind, key.slice(start.length)) ?? []);
}

/** The newest first. The oldest are dropped once there are too many. */
export function myGames(): MyGame[] {
  const games = recallAll('game').sort((a, b) => b.at - a.at);
  for (const { game } of games.splice(MOST_GAMES)) forget('game', game);
  return games;
}

/** For a class that has been deleted, or that the student is no longer in. */
export function forgetClass(code: string): void {
  forget('student', code);
  for (const { game } of recallAll('game').filter((mine) => mine.class === code))
    forget('game', game);
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
