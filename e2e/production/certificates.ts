import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

export interface KeyPair {
  cert: string;
  key: string;
}

export interface CertificateAuthority extends KeyPair {
  /** Signs a client or server certificate. `subjectAltNames` has openssl's syntax, such as "DNS:localhost". */
  issueCertificate(name: string, options?: { subjectAltNames?: string; passphrase?: string }): KeyPair;
}

/** Creates a private CA, with its files in `directory`. */
export function createCertificateAuthority(directory: string, name: string): CertificateAuthority {
  const createKeyPair = (subject: string, flags: string[]): KeyPair => {
    const pair = { cert: join(directory, `${subject}.crt`), key: join(directory, `${subject}.key`) };
    const keyFlags = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-keyout', pair.key];
    execFileSync('openssl', ['req', '-x509', '-subj', `/CN=${subject}`, '-out', pair.cert, ...keyFlags, ...flags], {
      stdio: 'pipe',
    });
    return pair;
  };
  const rootPair = createKeyPair(name, ['-noenc']);
  return {
    ...rootPair,
    issueCertificate: (subject, { subjectAltNames = 'DNS:localhost,IP:127.0.0.1', passphrase } = {}) =>
      createKeyPair(subject, [
        ...['-CA', rootPair.cert, '-CAkey', rootPair.key],
        ...['-addext', 'basicConstraints=CA:FALSE', '-addext', `subjectAltName=${subjectAltNames}`],
        ...(passphrase ? ['-passout', `pass:${passphrase}`] : ['-noenc']),
      ]),
  };
}
