import { unescape as percentDecode } from 'node:querystring';
import type { Adapter } from '../../src/core/model/adapter.ts';
import type { Endpoint } from '../../src/core/model/endpoint.ts';
import { InputError } from '../../src/core/model/errors.ts';

/** One replica of a service. */
export interface Address {
  /** Scheme, host, port and base path, with no final slash and no credentials: safe to display. */
  base: string;
  origin: string;
  path: string;
  /** From a "user:password@" in the address as typed. */
  authorization: string | null;
}

const SCHEME_PATTERN = /^([a-z][a-z\d+.-]*):\/\//i;

/** Parses `input`, which may lack a scheme, or have a trailing slash or the path of a scheduler's web page. */
export function parseAddress(input: string, adapter: Adapter, service?: string): Address {
  const trimmed = input.trim().replace(/^["'<]|["'>]$/g, '');
  const throwInvalidAddress = (remedy: string): never => {
    const redactedAddress = trimmed.replace(/^([a-z]+:\/\/)?.*@/is, '$1').replace(/\?.*/s, '');
    throw new InputError(`Cannot use the address "${redactedAddress.slice(0, 100)}"; ${remedy}.`);
  };
  const scheme = SCHEME_PATTERN.exec(trimmed)?.[1]?.toLowerCase();
  if (scheme && scheme !== 'http' && scheme !== 'https') {
    throwInvalidAddress('give the http or https address of each replica, separated by commas');
  }
  const absoluteUrl = scheme ? trimmed : `http://${trimmed.replace(/^\/\//, '')}`;
  if (!URL.canParse(absoluteUrl) || /^\/(?!\/)/.test(trimmed)) throwInvalidAddress('write it as http://HOST:PORT');
  const url = new URL(absoluteUrl);
  // Otherwise "user:12/x@host" would be taken for port 12 of the host "user", and the rest shown as its path.
  if (/@/.test(url.pathname + url.search + url.hash))
    throwInvalidAddress('percent-encode any "/", "?" or "#" in the password');
  const isBareHost = !scheme && /^[^/]*$/.test(trimmed.replace(/\/$/, '')) && !/:\d+\/?$/.test(trimmed);
  if (isBareHost) url.port = String(adapter.getDefaultPort?.(service) ?? '');
  const path = adapter.getBasePath(url.pathname, service);
  const userInfo = url.username ? `${percentDecode(url.username)}:${percentDecode(url.password)}` : null;
  return {
    base: url.origin + path,
    origin: url.origin,
    path,
    authorization: userInfo && `Basic ${Buffer.from(userInfo).toString('base64')}`,
  };
}

/** Null where the gateway at this address has no such endpoint. */
export function buildEndpointUrl(address: Address, endpoint: Endpoint, adapter: Adapter): URL | null {
  const path = adapter.resolvePath ? adapter.resolvePath(address.path, endpoint) : endpoint.path;
  return path === null ? null : new URL(address.base + path);
}

/** The configured address that a redirect points into. Of several behind one gateway, that with the longest path. */
export function findRedirectAddress(target: URL, addresses: readonly Address[]): Address | undefined {
  return addresses
    .filter(({ origin, path }) => origin === target.origin && `${target.pathname}/`.startsWith(`${path}/`))
    .sort((left, right) => right.path.length - left.path.length)[0];
}
