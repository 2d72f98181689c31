import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import express, { Router } from 'express';
import { PAGE_FILES } from '../../basics/paths.js';

const VIEWS = [
  '/',
  '/play/:id',
  '/watch/:id',
  '/replay/:id',
  '/level{/:id}',
  '/join/:id',
  '/teach{/:id}',
];

/** One page serves every view. Its links are relative to `<base>`, which carries the path prefix. */
export function pageRoutes(prefix: string): Router {
  const base = `<base href="${prefix.replaceAll('&', '&amp;')}/"`;
  return Router()
    .use(
      '/assets',
      express.static(join(PAGE_FILES, 'assets'), { immutable: true, maxAge: '1y', index: false }),
    )
    .get(VIEWS, async (_request, response) => {
      const page = await readFile(join(PAGE_FILES, 'index.html'), 'utf8');
      response
        .set('Cache-Control', 'no-cache')
        .type('html')
        .send(page.replace('<base href="/"', () => base));
    });
}
