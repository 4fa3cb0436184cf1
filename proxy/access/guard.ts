import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { getCookie, setCookie } from 'hono/cookie';
import type { Logger } from 'pino';
import type { Secret } from '../config/secret.ts';
import { sendError } from '../http/respond.ts';
import type { Settings } from '../settings.ts';
import { renderSignInPage, SIGN_IN_SCRIPT, SIGN_IN_STYLE } from './sign-in-page.ts';
import { createCredentialCache, deriveCredential, isCredentialMatch, type SessionCredential } from './tokens.ts';

/** The maximum cookie lifetime that browsers allow. */
const COOKIE_MAX_AGE_SECONDS = 400 * 86_400;
const MAX_FORM_BYTES = 8192;

/**
 * Accepts only requests with the token as a bearer token, or with a session cookie derived from it.
 * `/sign-in/PAGE#token=…` signs in without input and redirects to PAGE. Browsers send no fragment, so it is not logged.
 */
export function createTokenGuard(
  secret: Secret,
  { basePath, frameAncestors }: Pick<Settings, 'basePath' | 'frameAncestors'>,
  log: Pick<Logger, 'error' | 'warn'>,
): Hono {
  const signInPath = `${basePath}/sign-in`;
  const getCredentials = createCredentialCache(secret, (message) =>
    log.error(`${message} Until then, all requests are rejected.`),
  );

  const findCredential = async (token: string): Promise<SessionCredential | undefined> => {
    const { cookieValue } = deriveCredential(token.trim());
    return (await getCredentials()).find((credential) => isCredentialMatch(credential, cookieValue));
  };

  /** Returns the path and query after `prefix`, with exactly one leading slash so that it cannot name another host. */
  const getPathAfterPrefix = (context: Context, prefix: string): string => {
    const { pathname, search } = new URL(context.req.url);
    const rest = pathname.startsWith(prefix) ? pathname.slice(prefix.length) : '';
    return `/${rest.replace(/^\/+/, '')}${search}`;
  };

  const sendSignInForm = async (
    context: Context,
    status: 200 | 401,
    returnPath: string,
    isRejected = false,
  ): Promise<Response> => {
    if (status === 401) context.header('www-authenticate', 'Bearer realm="Vacancy"');
    return context.html(await renderSignInPage(signInPath, returnPath, isRejected), status, {
      'cache-control': 'no-store',
    });
  };

  const setSessionCookie = (context: Context, { cookieName, cookieValue }: SessionCredential): void => {
    const secure = /^https\b/i.test(context.req.header('x-forwarded-proto') ?? '');
    // A cross-site iframe can use only a partitioned cookie, and only over HTTPS.
    const isEmbeddable = secure && frameAncestors.length > 0;
    setCookie(context, cookieName, cookieValue, {
      path: basePath || '/',
      maxAge: COOKIE_MAX_AGE_SECONDS,
      httpOnly: true,
      ...(isEmbeddable ? { secure, sameSite: 'None', partitioned: true } : { secure, sameSite: 'Lax' }),
    });
  };

  const limitBodySize = bodyLimit({
    maxSize: MAX_FORM_BYTES,
    onError: (context) =>
      sendError(context, 'access', 'The sign-in form is larger than 8 KiB; send only the access token.', {
        status: 413,
      }),
  });

  return new Hono()
    .get(`${signInPath}.js`, (context) =>
      context.body(SIGN_IN_SCRIPT, 200, { 'content-type': 'text/javascript; charset=utf-8' }),
    )
    .get(`${signInPath}.css`, (context) =>
      context.body(SIGN_IN_STYLE, 200, { 'content-type': 'text/css; charset=utf-8' }),
    )
    .get(`${signInPath}/*`, (context) => sendSignInForm(context, 200, getPathAfterPrefix(context, signInPath)))
    .post(`${signInPath}/*`, limitBodySize, async (context) => {
      const returnPath = getPathAfterPrefix(context, signInPath);
      const credential = await findCredential(new URLSearchParams(await context.req.text()).get('token') ?? '');
      if (!credential) {
        log.warn('rejected a sign-in with an invalid access token');
        return sendSignInForm(context, 401, returnPath, true);
      }
      setSessionCookie(context, credential);
      context.header('cache-control', 'no-store');
      return context.redirect(basePath + returnPath, 303);
    })
    .use(async (context, next) => {
      const bearer = /^bearer (.+)$/i.exec(context.req.header('authorization') ?? '')?.[1];
      if (bearer && (await findCredential(bearer))) return next();
      if (
        (await getCredentials()).some((credential) =>
          isCredentialMatch(credential, getCookie(context, credential.cookieName)),
        )
      )
        return next();
      if (context.req.header('accept')?.includes('text/html'))
        return sendSignInForm(context, 401, getPathAfterPrefix(context, basePath));
      context.header('www-authenticate', 'Bearer realm="Vacancy"');
      const remedy = 'reload the page to sign in, or from a script send "Authorization: Bearer TOKEN"';
      return sendError(context, 'access', `The access token is missing or wrong; ${remedy}.`);
    });
}
