import compression from 'compression';
import express from 'express';
import type { ErrorRequestHandler, Express, RequestHandler } from 'express';
import helmet from 'helmet';
import { accept, refuse } from '@mazecast/shared/basics/result';
import type { Services } from '../../main/services.js';
import { BAD_ORIGIN } from '../socket/sockets.js';
import { answering, sendRefusal } from './answers.js';
import { classRoutes } from './classes.js';
import { documentRoutes } from './documents.js';
import { gameRoutes } from './games.js';
import { levelRoutes } from './levels.js';
import { pageRoutes } from './page.js';

const SELF = ["'self'"];
const NONE = ["'none'"];

/** Helmet's defaults assume TLS: on a classroom's plain http they would break the page or warn. */
const SECURITY_HEADERS = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: NONE,
      scriptSrc: SELF,
      styleSrc: SELF,
      imgSrc: SELF,
      connectSrc: SELF,
      baseUri: SELF,
      formAction: SELF,
      frameAncestors: NONE,
    },
  },
  strictTransportSecurity: false,
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
});

export function createApp(services: Services): Express {
  const { addresses, store, metrics } = services;
  const health = answering(services, async () => {
    await store.check();
    return accept({ status: 'ok' });
  });
  const scrape = answering(services, async ({ response }) => {
    response.type(metrics.registry.contentType);
    return accept(await metrics.registry.metrics());
  });

  const app = express();
  app.use((request, _response, next) => {
    request.url = addresses.withoutPrefix(request.url);
    next();
  });
  app.use(SECURITY_HEADERS, compression());
  app.get('/healthz', health).get('/metrics', scrape);
  app.use('/api', admit(services));
  app.use('/api/levels', levelRoutes(services));
  app.use('/api/games', gameRoutes(services));
  app.use('/api/classes', classRoutes(services));
  app.use('/api', documentRoutes(services));
  app.use(pageRoutes(addresses.prefix));
  app.use((_request, response) =>
    sendRefusal(services, response, refuse('not-found', 'There is nothing at this address.')),
  );
  app.use(reportFailure(services));
  return app;
}

function admit(services: Services): RequestHandler {
  const { addresses, guard } = services;
  return (request, response, next) => {
    const refusal = addresses.allowsOrigin(request)
      ? guard.refuseRequest(addresses.clientOf(request))
      : BAD_ORIGIN;
    if (refusal) return sendRefusal(services, response, refusal);
    const { origin } = request.headers;
    if (origin !== undefined && addresses.listsOrigin(origin)) {
      response.vary('Origin').set({
        'Access-Control-Allow-Origin': origin,
        'Access-Control-Allow-Methods': 'GET, POST, DELETE',
        'Access-Control-Allow-Headers': 'Authorization, Content-Type',
      });
    }
    if (request.method === 'OPTIONS') response.sendStatus(204);
    else next();
  };
}

function reportFailure(services: Services): ErrorRequestHandler {
  return (error: unknown, _request, response, next) => {
    if (response.headersSent) return next(error);
    // Express marks the errors that are the request's fault, such as a bad escape in its path.
    const isMalformed = error instanceof Error && 'status' in error && Number(error.status) < 500;
    sendRefusal(
      services,
      response,
      isMalformed ? refuse('bad-message', 'The request is malformed.') : services.explain(error),
    );
  };
}
