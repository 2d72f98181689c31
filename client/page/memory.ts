/** What this browser remembers. Each item has its own key, so that two tabs never overwrite each other. */
const PREFIX = `mazecast ${new URL(document.baseURI).pathname} `;
const MOST_GAMES = 200;

/** Stands in where storage is blocked or full, so that a game at least lasts until a reload. */
const fallback = new Map<string, unknown>();
let isBlocked: boolean | undefined;

export interface MyGame {
  readonly game: string;
  readonly token: string;
  readonly level: string;
  readonly status: string;
  readonly turn: number;
  readonly practice?: boolean | undefined;
  readonly class?: string | undefined;
  /** The token of the student who plays it. */
  readonly student?: string | undefined;
  readonly at: number;
}

export interface MyClass {
  readonly code: string;
  readonly key: string;
  readonly name: string;
  /** The key is an assistant's. */
  readonly isAssistant?: boolean;
  /** Set until its secret link has been copied or downloaded. */
  readonly isUnsaved?: boolean;
  /** The server no longer knows it. The key is kept all the same, in case that server has the wrong data. */
  readonly isGone?: boolean;
}

export interface MyStudent {
  readonly code: string;
  readonly token: string;
  readonly game: string;
  readonly className: string | undefined;
  /** They last joined just to watch. */
  readonly isWatching?: boolean;
  /** As for a class. */
  readonly isGone?: boolean;
  readonly at: number;
}

export interface Draft {
  readonly name: string;
  readonly files: readonly { readonly name: string; readonly content: string }[];
}

/** The first release stored only `id`, `name` and `at`, once for each upload. */
export interface MyLevel {
  /** What it is stored under. */
  readonly key?: string;
  readonly name: string;
  readonly files?: Draft['files'];
  readonly at: number;
  /** Its newest upload. */
  readonly id?: string | undefined;
  readonly link?: string;
  /** It has changed since that upload. */
  readonly isEdited?: boolean;
  readonly isRemoved?: boolean;
}

interface Items {
  theme: 'light' | 'dark';
  name: string;
  game: MyGame;
  odds: boolean;
  /** The last answer to a lecture's question. The server tells nobody what it was. */
  answer: { readonly question: string; readonly key: string };
  /** The first release's one draft, which the editor turns into a level. */
  draft: Draft;
  class: MyClass;
  /** The server's staff key. */
  staff: string;
  /** The address of the server that the instructor shows. */
  address: string;
  student: MyStudent;
  /** By class. A reload must not put names on the projector. */
  lab: { readonly showsGrid: boolean; readonly hidesNames: boolean };
  /** The game that is being marked. */
  desk: string;
  /** By class and game: where the marker has got to. */
  paper: string;
  level: MyLevel;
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
  fallback.delete(key);
  if (storedKeys().includes(key)) localStorage.removeItem(key);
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

/** Whether what is remembered now will be gone when this tab closes. */
export function isForgetful(): boolean {
  return (isBlocked ??= !canStore()) || fallback.size > 0;
}

function canStore(): boolean {
  try {
    localStorage.setItem(PREFIX, '');
    localStorage.removeItem(PREFIX);
    return true;
  } catch {
    return false;
  }
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
