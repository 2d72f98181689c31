// A browser makes six requests to a server at a time, for all its tabs together. Without WebSockets,
// each game holds one open, so the tabs count them, and past a few all stop holding.

const MOST_HELD = 4;
/** A connection fetches more often than this. */
const FORGET_MS = 5000;

const lastFetches = new Map<unknown, number>();
let tabs: BroadcastChannel | undefined;

export function mayHoldRequest(key: string): boolean {
  const note = (fetcher: unknown): unknown => lastFetches.set(fetcher, Date.now());
  tabs ??= new BroadcastChannel('mazecast fetches');
  tabs.onmessage = ({ data }) => note(data);
  tabs.postMessage(key);
  note(key);
  for (const [fetcher, at] of lastFetches)
    if (at < Date.now() - FORGET_MS) lastFetches.delete(fetcher);
  return lastFetches.size <= MOST_HELD;
}
