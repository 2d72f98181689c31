import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import express, { Router } from 'express';
import { escaped } from '@mazecast/shared/basics/text';
import { textOfModule, type GameSet } from '@mazecast/shared/games/game-set';
import { OFFLINE_PAGE, PAGE_FILES } from '../../basics/paths.js';

const VIEW =
  /^\/((play|watch|embed|join|attend|hand-in)\/[^/]+|(level|teach|replay)(\/[^/]+)?)?\/?$/i;
const OUTSIDE_API = /^(?!\/(?:api|assets)\/)/;

/**
 * One page serves every view. Its links are relative to `<base>`, which carries the path prefix.
 * The editor and the replay viewer run rules themselves, so they get the code of any added game, and the course's editions.
 */
export function pageRoutes(prefix: string, { modules, editions }: GameSet): Router {
  const base = `<base href="${prefix.replaceAll('&', '&amp;')}/"`;
  const router = Router();
  const tags = modules.map((url, index) => {
    const path = `assets/games/${index}.js`;
    router.get(`/${path}`, (_request, response) =>
      response.set('Cache-Control', 'no-cache').type('js').send(textOfModule(url)),
    );
    return `<meta name="game" content="${path}" />`;
  });
  if (Object.keys(editions).length > 0)
    tags.push(`<meta name="editions" content="${escaped(JSON.stringify(editions))}" />`);
  return router
    .use(
      '/assets',
      express.static(join(PAGE_FILES, 'assets'), { immutable: true, maxAge: '1y', index: false }),
    )
    .get('/assets/offline.html', (_request, response) =>
      response.sendFile(OFFLINE_PAGE, { dotfiles: 'allow' }),
    )
    .get(OUTSIDE_API, async (request, response, next) => {
      const isView = VIEW.test(request.path);
      // A browser gets the page at any address, and the page says that there is nothing there.
      if (!isView && request.accepts(['json', 'html']) !== 'html') return next();
      const page = await readFile(join(PAGE_FILES, 'index.html'), 'utf8');
      response
        .status(isView ? 200 : 404)
        .set('Cache-Control', 'no-cache')
        .type('html')
        .send(page.replace('<base href="/"', () => tags.join('') + base));
    });
}
