import { type ConnectionOptions, createSecureContext } from 'node:tls';
import { formatSecretLocation, readSecret, type Secret } from '../../config/secret.ts';
import type { TlsSettings } from './settings.ts';

const MESSAGES_BY_ERROR_CODE: [RegExp, string][] = [
  [/KEY_(VALUES|TYPE)_MISMATCH/, 'the key is not that of the client certificate; name a matching pair'],
  [/BAD_DECRYPT|BAD_PASSWORD/, "the client certificate's key cannot be decrypted; check tls.passphrase"],
];

/** The files are read each time, so that they may rotate, but parsed only when they have changed. */
export function createTlsOptionsLoader(settings: TlsSettings): () => Promise<ConnectionOptions> {
  let cached: { contents: string; options: ConnectionOptions } | undefined;
  return async () => {
    const [ca, cert, key, passphrase] = await Promise.all([
      readPem(settings.ca, 'CERTIFICATE'),
      readPem(settings.cert, 'CERTIFICATE'),
      readPem(settings.key, 'PRIVATE KEY'),
      settings.passphrase && readSecret(settings.passphrase),
    ]);
    const contents = JSON.stringify([ca, cert, key, passphrase]);
    if (cached?.contents === contents) return cached.options;
    try {
      const secureContext = createSecureContext({ ca, cert, key, passphrase });
      cached = { contents, options: { secureContext, rejectUnauthorized: settings.verify } };
      return cached.options;
    } catch (error) {
      const { code = 'unreadable' } = error as NodeJS.ErrnoException;
      const message = MESSAGES_BY_ERROR_CODE.find(([codes]) => codes.test(code))?.[1];
      throw new Error(message ?? `the client certificate or its key cannot be used (${code}); check both files`);
    }
  };
}

/** Node would ignore a CA file that is not PEM, and then report the server's certificate as untrusted. */
async function readPem(secret: Secret | undefined, pemLabel: string): Promise<string | undefined> {
  if (!secret) return undefined;
  const text = await readSecret(secret);
  if (text.includes(`${pemLabel}-----`)) return text;
  throw new Error(
    `${formatSecretLocation(secret)} holds no ${pemLabel.toLowerCase()} in PEM form; convert it with openssl`,
  );
}
