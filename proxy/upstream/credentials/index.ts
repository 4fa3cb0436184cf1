import { formatSecretLocation, readSecret, type Secret } from '../../config/secret.ts';
import type { ServiceSettings } from '../../settings.ts';
import type { Credentials } from '../transport.ts';
import type { AuthSettings } from './settings.ts';
import { createSpnegoCredentials } from './spnego.ts';
import { createTlsOptionsLoader } from './tls.ts';

export const createCredentials = ({ auth, tls }: ServiceSettings): Credentials => ({
  ...(auth && createAuthCredentials(auth)),
  ...(tls && { getTlsOptions: createTlsOptionsLoader(tls) }),
});

function createAuthCredentials(auth: AuthSettings): Credentials {
  switch (auth.type) {
    case 'basic':
      return createHeaderCredentials(async () => {
        const userInfo = `${auth.user}:${await readSecret(auth.password)}`;
        return `Basic ${Buffer.from(userInfo).toString('base64')}`;
      });
    case 'bearer':
      return createHeaderCredentials(async () => `Bearer ${await readToken(auth.token)}`);
    case 'dcos':
      return createHeaderCredentials(async () => `token=${await readToken(auth.token)}`);
    case 'simple':
      return { signRequest: async () => ({ query: { 'user.name': auth.user } }) };
    case 'kerberos':
      return createSpnegoCredentials(auth);
  }
}

const createHeaderCredentials = (getHeaderValue: () => Promise<string>): Credentials => ({
  signRequest: async () => ({ headers: { authorization: await getHeaderValue() } }),
});

/** A token is often saved with the start of its header. */
async function readToken(secret: Secret): Promise<string> {
  const token = (await readSecret(secret)).trim().replace(/^(bearer\s+|token=)/i, '');
  if (/^[!-~]+$/.test(token)) return token;
  throw new Error(`${formatSecretLocation(secret)} holds more than a token; leave only the token in it, on one line`);
}
