import { accept } from '@mazecast/shared/basics/result';
import type { Metrics } from '../../basics/metrics.js';
import { readRelease } from '../../basics/release.js';
import type { Store } from '../../store/store.js';
import type { Handlers } from './handlers.js';
import { NOT_FOUND, type Call } from './responder.js';

export function healthHandlers(store: Store, { registry }: Metrics) {
  const release = readRelease();
  return {
    async getHealth() {
      await store.check();
      return accept({ status: 'ok', release } as const);
    },
    async getMetrics({ request, response }) {
      if (!isExactlyMetrics(request)) return NOT_FOUND;
      response.type(registry.contentType);
      return accept(await registry.metrics());
    },
  } satisfies Partial<Handlers>;
}

/**
 * One rule in a proxy must keep everybody out, so no other spelling answers. Nor does the path with the prefix
 * through a proxy, since that is what is left of /maze/maze/metrics.
 */
function isExactlyMetrics({ url, originalUrl, headers }: Call['request']): boolean {
  const path = headers['x-forwarded-for'] === undefined ? url : originalUrl;
  return /^\/metrics(\?|$)/.test(path);
}
