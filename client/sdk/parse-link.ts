/** Splits a link such as `https://host/maze/watch/K7MP4Q` into the server and the game. */
export function parseLink(link: string): { server: string; game: string } | undefined {
  const [, server, game] =
    /^(.+)\/(?:watch|replay|play|join|embed)\/(\w+)\/?(?:[?#].*)?$/.exec(link.trim()) ?? [];
  return server && game ? { server, game } : undefined;
}
