import type { Editions } from '@mazecast/shared/engine/edition';
import { GameSet } from '@mazecast/shared/games/game-set';
import { SHIPPED_RULESETS } from '@mazecast/shared/games/list';

const shipped = new GameSet(SHIPPED_RULESETS);

/** The server's games, for the views that run rules themselves. Each of those waits for `loadGames`. */
export let gameSet = shipped;

/** The server names the modules of any further games in the page's head. */
function modulesOfServer(): string[] {
  const tags = [...document.querySelectorAll<HTMLMetaElement>('meta[name=game]')];
  return tags.map(({ content }) => new URL(content, document.baseURI).href);
}

export async function loadGames(urls = modulesOfServer()): Promise<void> {
  const editions = document.querySelector<HTMLMetaElement>('meta[name=editions]')?.content ?? '{}';
  gameSet = (await shipped.with(urls)).withEditions(JSON.parse(editions) as Editions);
}

export function setEditions(editions: Editions): void {
  gameSet = gameSet.withEditions(editions);
}
