import { isIP } from 'node:net';
import type { MiddlewareHandler } from 'hono';
import type { Settings } from '../settings.ts';
import { sendError } from './respond.ts';

const parseHostName = (host: string): string =>
  (URL.canParse(`http://${host}`) ? new URL(`http://${host}`).hostname : host).replace(/^\[|\]$|\.$/g, '');

/**
 * Prevents DNS rebinding, in which another site resolves its own host name to this server and reads the responses.
 * That requires a name which the attacker controls, so IP addresses and localhost are always allowed.
 */
export function createHostCheck({ allowedHosts, listen }: Settings): MiddlewareHandler {
  const allowedNames = new Set(['localhost', listen.host, ...allowedHosts].map(parseHostName));
  return async (context, next) => {
    const name = parseHostName(context.req.header('host') ?? new URL(context.req.url).host);
    if (allowedNames.has(name) || allowedNames.has('*') || isIP(name)) return next();
    const truncatedName = name.slice(0, 100);
    const message = `The host name "${truncatedName}" is not allowed; start the server with --allow-host ${truncatedName}.`;
    return sendError(context, 'host', message);
  };
}
