import { createHmac, timingSafeEqual } from 'node:crypto';
import { InputError } from '../../src/core/model/errors.ts';
import { formatSecretLocation, readSecret, type Secret } from '../config/secret.ts';

/** Long enough to make online guessing infeasible without a lockout, which would also block wall displays. */
const MIN_TOKEN_LENGTH = 16;
const CACHE_TTL_MS = 1000;

/** The cookie that a browser stores instead of the token. It is deterministic, so replicas need no shared state. */
export interface SessionCredential {
  /** Depends on the token, because cookies are shared between the ports of a host. */
  cookieName: string;
  cookieValue: string;
}

export function deriveCredential(token: string): SessionCredential {
  const computeHmac = (purpose: string): string => createHmac('sha256', token).update(purpose).digest('hex');
  return { cookieName: `vacancy-${computeHmac('cookie name').slice(0, 8)}`, cookieValue: computeHmac('cookie value') };
}

/** Compares in constant time. The length of `cookieValue` is not secret. */
export function isCredentialMatch({ cookieValue }: SessionCredential, candidate = ''): boolean {
  const bytes = Buffer.from(candidate);
  return bytes.length === cookieValue.length && timingSafeEqual(bytes, Buffer.from(cookieValue));
}

/** Reads one token per line, so that two can be valid during a rotation. Throws InputError. */
export async function readSessionCredentials(secret: Secret): Promise<SessionCredential[]> {
  const lines = (await readSecret(secret)).split(/[\r\n]+/).map((line) => line.trim());
  const tokens = lines.filter(Boolean);
  if (tokens.every((token) => token.length >= MIN_TOKEN_LENGTH && /^[!-~]+$/.test(token)))
    return tokens.map(deriveCredential);
  throw new InputError(
    `Cannot use the access token in ${formatSecretLocation(secret)}: each line must be ${MIN_TOKEN_LENGTH} or more ASCII characters with no space; make one with "openssl rand -hex 24".`,
  );
}

/** The returned function yields no credentials while `secret` is unreadable, so deleting the file revokes all access. */
export function createCredentialCache(
  secret: Secret,
  reportError: (message: string) => void,
): () => Promise<SessionCredential[]> {
  let cached: { loadedAtMs: number; credentials: Promise<SessionCredential[]> } | undefined;
  let lastErrorMessage: string | null = null;
  const loadCredentials = async (): Promise<SessionCredential[]> => {
    try {
      const credentials = await readSessionCredentials(secret);
      lastErrorMessage = null;
      return credentials;
    } catch (error) {
      const { message } = error as Error;
      if (message !== lastErrorMessage) reportError(message);
      lastErrorMessage = message;
      return [];
    }
  };
  return () => {
    if (!cached || performance.now() - cached.loadedAtMs >= CACHE_TTL_MS)
      cached = { loadedAtMs: performance.now(), credentials: loadCredentials() };
    return cached.credentials;
  };
}
