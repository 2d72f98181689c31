import { accept } from '@mazecast/shared/basics/result';
import type { Metrics } from '../../basics/metrics.js';
import type { Store } from '../../store/store.js';
import type { Handlers } from './handlers.js';

export function healthHandlers(store: Store, { registry }: Metrics) {
  return {
    async getHealth() {
      await store.check();
      return accept({ status: 'ok' } as const);
    },
    async getMetrics({ response }) {
      response.type(registry.contentType);
      return accept(await registry.metrics());
    },
  } satisfies Partial<Handlers>;
}
