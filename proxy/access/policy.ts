import { BlockList, isIP } from 'node:net';
import { InputError } from '../../src/core/model/errors.ts';
import type { Secret } from '../config/secret.ts';

/** The access modes in which Vacancy does not authenticate requests. */
export const UNAUTHENTICATED_MODES = ['open', 'front-proxy'] as const;

/** Null if no mode is configured, which is valid only on a loopback address. */
export type AccessMode = { token: Secret } | (typeof UNAUTHENTICATED_MODES)[number] | null;

const LOOPBACK_ADDRESSES = new BlockList();
LOOPBACK_ADDRESSES.addSubnet('127.0.0.0', 8);
LOOPBACK_ADDRESSES.addAddress('::1', 'ipv6');

/** No host name other than "localhost" qualifies, because its DNS record can change. */
const isLoopback = (host: string): boolean =>
  isIP(host) ? LOOPBACK_ADDRESSES.check(host, isIP(host) === 6 ? 'ipv6' : 'ipv4') : host.toLowerCase() === 'localhost';

export const getTokenSecret = (access: AccessMode): Secret | null =>
  typeof access === 'object' ? (access?.token ?? null) : null;

export function assertAccessConfigured({ listen, access }: { listen: { host: string }; access: AccessMode }): void {
  if (access !== null || isLoopback(listen.host)) return;
  throw new InputError(
    `Listening on ${listen.host} would show the clusters to anyone who can reach this machine. Give a token with --access-token-file FILE or VACANCY_ACCESS_TOKEN, or state --access front-proxy or --access open. In the configuration file the key is "access".`,
  );
}

/** Parses an origin that may frame the pages, such as https://grafana.example.com or https://*.example.com. */
export function parseFrameAncestor(text: string, label: string): string {
  const normalized = text.trim().toLowerCase();
  if (/^'?self'?$/.test(normalized)) return "'self'";
  const origin = /^(https?:\/\/(\*\.)?[a-z\d.-]+(:\d+)?)\/?$/.exec(normalized)?.[1];
  if (origin) return origin;
  throw new InputError(`${label}: write "self", or an origin with no path, such as https://grafana.example.com.`);
}
