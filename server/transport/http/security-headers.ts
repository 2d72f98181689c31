import type { RequestHandler } from 'express';
import helmet from 'helmet';

const SELF = ["'self'"];
const NONE = ["'none'"];
/** The one view that other sites may frame. It has no control that a trick could make somebody press. */
const EMBED = /^\/embed\/[^/]+\/?$/;

/** Helmet's defaults assume TLS: on a classroom's plain http they would break the page or warn. */
function headersFor(mayBeFramed: boolean): RequestHandler {
  return helmet({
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
        // Even `*` would leave out slides that are opened from a file.
        ...(!mayBeFramed && { frameAncestors: NONE }),
      },
    },
    xFrameOptions: !mayBeFramed,
    crossOriginResourcePolicy: { policy: mayBeFramed ? 'cross-origin' : 'same-origin' },
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
  });
}

const [USUAL, FRAMED] = [headersFor(false), headersFor(true)];

export const securityHeaders: RequestHandler = (request, response, next) =>
  (EMBED.test(request.path) ? FRAMED : USUAL)(request, response, next);
