import { Router } from 'express';
import { accept } from '@mazecast/shared/basics/result';
import type { Metrics } from '../../basics/metrics.js';
import type { Store } from '../../store/store.js';
import type { Responder } from './responder.js';

export function healthRoutes(responder: Responder, store: Store, { registry }: Metrics): Router {
  const health = responder.answering(async () => {
    await store.check();
    return accept({ status: 'ok' });
  });
  const scrape = responder.answering(async ({ response }) => {
    response.type(registry.contentType);
    return accept(await registry.metrics());
  });
  return Router().get('/healthz', health).get('/metrics', scrape);
}
