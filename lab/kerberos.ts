import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { vi } from 'vitest';
import type { Properties } from '../src/core/adapters/yarn/testing/scenario.ts';
import { createRunDirectory } from './build.ts';
import { findFreePort } from './ports.ts';

const REALM = 'LAB.TEST';
export const CLIENT_PRINCIPAL = `vacancy@${REALM}`;
const SERVICE_PRINCIPALS = { resourceManager: `rm/localhost@${REALM}`, web: `HTTP/localhost@${REALM}` };

interface Realm {
  /** Environment variables that select this realm and its ticket cache, which is initially empty. */
  env: Record<string, string>;
  clientKeytab: string;
  /** The yarn-site.xml properties that enable Kerberos authentication. */
  site: Properties;
  javaFlags: string[];
  /** Stores a ticket for CLIENT_PRINCIPAL in the ticket cache. */
  runKinit(): Promise<void>;
  stop(): Promise<void>;
}

function formatKrb5Conf(port: number): string {
  return `[libdefaults]
default_realm = ${REALM}
dns_lookup_kdc = false
dns_lookup_realm = false
dns_canonicalize_hostname = false
qualify_shortname = ""
rdns = false
udp_preference_limit = 1
[realms]
${REALM} = {
  kdc = 127.0.0.1:${port}
}
`;
}

function formatKdcConf(directory: string, port: number): string {
  return `[kdcdefaults]
kdc_listen = 127.0.0.1:${port}
kdc_tcp_listen = 127.0.0.1:${port}
[realms]
${REALM} = {
  database_name = ${join(directory, 'principals')}
  key_stash_file = ${join(directory, 'stash')}
}
[logging]
default = FILE:${join(directory, 'kdc.log')}
`;
}

/** Starts an MIT KDC on loopback, with principals for a ResourceManager and for one client. */
export async function startRealm(): Promise<Realm> {
  const directory = await createRunDirectory();
  const port = await findFreePort();
  const serviceKeytab = join(directory, 'service.keytab');
  const clientKeytab = join(directory, 'client.keytab');
  const env = {
    KRB5_CONFIG: join(directory, 'krb5.conf'),
    KRB5_KDC_PROFILE: join(directory, 'kdc.conf'),
    KRB5CCNAME: `FILE:${join(directory, 'tickets')}`,
  };
  const options = { env: { ...process.env, ...env, PATH: `${process.env.PATH}:/usr/sbin` } };
  const runCommand = (program: string, ...args: string[]): Promise<unknown> =>
    promisify(execFile)(program, args, options);

  await writeFile(env.KRB5_CONFIG, formatKrb5Conf(port));
  await writeFile(env.KRB5_KDC_PROFILE, formatKdcConf(directory, port));
  await runCommand('kdb5_util', 'create', '-s', '-P', crypto.randomUUID());
  for (const principal of [SERVICE_PRINCIPALS.resourceManager, SERVICE_PRINCIPALS.web, CLIENT_PRINCIPAL]) {
    await runCommand('kadmin.local', 'addprinc', '-randkey', principal);
    await runCommand(
      'kadmin.local',
      'ktadd',
      '-k',
      principal === CLIENT_PRINCIPAL ? clientKeytab : serviceKeytab,
      principal,
    );
  }
  const kdc = spawn('krb5kdc', ['-n'], { ...options, stdio: 'ignore' });
  const closeEvent = once(kdc, 'close');
  await vi.waitFor(() => runCommand('kinit', '-c', 'MEMORY:', '-kt', clientKeytab, CLIENT_PRINCIPAL), {
    timeout: 20_000,
  });

  return {
    env,
    clientKeytab,
    site: {
      'hadoop.security.authentication': 'kerberos',
      'yarn.resourcemanager.principal': SERVICE_PRINCIPALS.resourceManager,
      'yarn.resourcemanager.keytab': serviceKeytab,
      'hadoop.http.filter.initializers': 'org.apache.hadoop.security.AuthenticationFilterInitializer',
      'hadoop.http.authentication.type': 'kerberos',
      'hadoop.http.authentication.kerberos.principal': SERVICE_PRINCIPALS.web,
      'hadoop.http.authentication.kerberos.keytab': serviceKeytab,
      'hadoop.http.authentication.signer.secret.provider': 'random',
    },
    javaFlags: [`-Djava.security.krb5.conf=${env.KRB5_CONFIG}`],
    runKinit: async () => void (await runCommand('kinit', '-kt', clientKeytab, CLIENT_PRINCIPAL)),
    stop: async () => {
      kdc.kill();
      await closeEvent;
      await rm(directory, { recursive: true });
    },
  };
}
