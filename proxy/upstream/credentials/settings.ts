import type { Secret } from '../../config/secret.ts';

export type AuthSettings =
  | { type: 'basic'; user: string; password: Secret }
  | { type: 'bearer' | 'dcos'; token: Secret }
  | { type: 'simple'; user: string }
  | { type: 'kerberos'; service: string; principal?: string };

export interface TlsSettings {
  /** Trusted instead of the public CAs. */
  ca?: Secret;
  cert?: Secret;
  key?: Secret;
  passphrase?: Secret;
  verify: boolean;
}
