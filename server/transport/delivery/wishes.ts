/** What a client has asked for, in the query of its address. */
export interface Wishes {
  readonly wantsChanges: boolean;
  /** It would rather miss turns than fall behind. */
  readonly keepsUp: boolean;
}

export function wishesIn(url: string): Wishes {
  const query = new URLSearchParams(url.split('?')[1]);
  return { wantsChanges: query.has('changes'), keepsUp: query.has('keep-up') };
}
