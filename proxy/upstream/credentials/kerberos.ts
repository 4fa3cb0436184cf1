import { once } from 'node:events';

/** The part of the optional package that is used, stated here so that the code compiles where it is not installed. */
interface KerberosAddon {
  GSS_MECH_OID_SPNEGO: number;
  initializeClient(
    target: string,
    options: { mechOID: number; principal?: string },
  ): Promise<{ step(challenge: string): Promise<string> }>;
}

const ADDON_PACKAGE_NAME = 'kerberos';
const TICKET_TIMEOUT_MS = 10_000;

const REMEDIES: [RegExp, string][] = [
  [/Server .* not found/i, 'use the host name that is in the service principal'],
  [/Cannot (contact any|find) KDC/i, 'check krb5.conf and that the KDC is reachable'],
  [/Clock skew/i, "set this machine's clock"],
];

/** An unresponsive KDC blocks a thread of the pool that every cluster needs, so only one ticket is fetched at a time. */
let queue: Promise<unknown> = Promise.resolve();

/** Makes the library obtain and renew tickets from the keytab `file`. Call it on the main thread before any request. */
export function configureKeytab(file: string): void {
  process.env.KRB5_CLIENT_KTNAME = file;
  // A private cache, so that the account's tickets are neither preferred nor overwritten.
  process.env.KRB5CCNAME = 'MEMORY:vacancy';
}

/** The first SPNEGO token for a target such as "HTTP@rm1.example.com". It delegates nothing. */
export function negotiateToken(target: string, principal: string | undefined): Promise<string> {
  const deadline = AbortSignal.timeout(TICKET_TIMEOUT_MS);
  const timeout = once(deadline, 'abort').then((): never => {
    throw new Error(
      `Kerberos gave no ticket in ${TICKET_TIMEOUT_MS / 1000} s; check krb5.conf and that the KDC is reachable`,
    );
  });
  const token = queue.then(() => (deadline.aborted ? timeout : fetchToken(target, principal)));
  queue = token.catch(() => null);
  return Promise.race([token, timeout]);
}

async function fetchToken(target: string, principal: string | undefined): Promise<string> {
  const addon: KerberosAddon = await import(/* @vite-ignore */ ADDON_PACKAGE_NAME).then(
    (loaded) => loaded.default,
    () => {
      throw new Error(
        'the optional package "kerberos" is missing or was not built; install a C++ compiler and the Kerberos headers (libkrb5-dev), then Vacancy again with --allow-scripts=kerberos',
      );
    },
  );
  try {
    const client = await addon.initializeClient(target, {
      mechOID: addon.GSS_MECH_OID_SPNEGO,
      ...(principal && { principal }),
    });
    return await client.step('');
  } catch (error) {
    const cause = (error as Error).message.replace(/^.*more information: /, '');
    const remedy = REMEDIES.find(([causes]) => causes.test(cause))?.[1] ?? 'run kinit, or check kerberos.keytab';
    throw new Error(`Kerberos gave no ticket for ${target} (${cause}); ${remedy}`);
  }
}
