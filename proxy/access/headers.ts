import type { MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { sendError } from '../http/respond.ts';

const SELF = ["'self'"];
const NONE = ["'none'"];

/** The content security policy allows only same-origin resources and requests, and no inline script or style. */
export const createSecurityHeaders = (frameAncestors: string[]): MiddlewareHandler =>
  secureHeaders({
    contentSecurityPolicy: {
      defaultSrc: NONE,
      scriptSrc: SELF,
      workerSrc: SELF,
      styleSrc: SELF,
      fontSrc: SELF,
      imgSrc: SELF,
      connectSrc: SELF,
      baseUri: SELF,
      formAction: SELF,
      frameAncestors: frameAncestors.length > 0 ? frameAncestors : NONE,
    },
    xFrameOptions: frameAncestors.length > 0 ? false : 'DENY',
    permissionsPolicy: { camera: [], microphone: [], geolocation: [] },
    // The proxy that terminates TLS sets these: over plain HTTP, browsers ignore them and log an error.
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
  });

/** Rejects cross-site subresource requests. Their responses are unreadable, but their timing is observable. */
export const rejectCrossSiteRequests: MiddlewareHandler = async (context, next) => {
  if (context.req.header('sec-fetch-site') !== 'cross-site' || context.req.header('sec-fetch-dest') === 'document')
    return next();
  return sendError(
    context,
    'cross-site',
    'Cross-site requests are not allowed; send the request from a script, or link to this server.',
  );
};
