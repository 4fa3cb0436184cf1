/**
 * What the flags and the configuration file both resolve to. Plain data: the clusters are sent to the collector
 * thread, which makes every upstream request.
 */
import type { NamedShape } from '../src/core/model/capture.ts';
import { InputError } from '../src/core/model/errors.ts';
import { parseQuantity } from '../src/core/model/quantity.ts';
import type { AccessMode } from './access/policy.ts';
import type { AuthSettings, TlsSettings } from './upstream/credentials/settings.ts';

/** A scheduler, or a secondary service. */
export interface ServiceSettings {
  /** The unparsed address of each replica. */
  addresses: string[];
  auth?: AuthSettings;
  tls?: TlsSettings;
}

export interface RequestLimits {
  /** For one request, from connecting to the last byte. */
  timeoutMs: number;
  /** For one response body, after decompression. */
  maxResponseBytes: number;
}

export interface LiveCluster extends RequestLimits {
  origin: 'live';
  name: string;
  /** Which adapter reads it. */
  kind: string;
  scheduler: ServiceSettings;
  /** By `Endpoint.service`. */
  services: Record<string, ServiceSettings>;
  shapes: NamedShape[];
}

export type ClusterSettings =
  | LiveCluster
  | { origin: 'demo'; name: string; nodes?: number }
  | { origin: 'snapshot'; name: string; file: string; shapes: NamedShape[] };

export interface ListenAddress {
  /** An IPv6 address has no brackets. */
  host: string;
  /** 0 takes any free port. */
  port: number;
}

export interface Settings {
  listen: ListenAddress;
  /** Empty, or with a leading slash and no trailing one. */
  basePath: string;
  refreshMs: number;
  /** Names that the Host header may carry, beside localhost, addresses and `listen.host`. */
  allowedHosts: string[];
  access: AccessMode;
  /** The origins that may frame the pages. */
  frameAncestors: string[];
  /** The maximum number of tenants and of partitions that /metrics lists per cluster. */
  metrics: { tenants: number; partitions: number };
  logLevel: string;
  clusters: ClusterSettings[];
}

export const DEFAULT_LIMITS: RequestLimits = { timeoutMs: 30_000, maxResponseBytes: 256 * 2 ** 20 };

export const DEFAULT_SETTINGS: Omit<Settings, 'clusters'> = {
  listen: { host: '127.0.0.1', port: 8710 },
  basePath: '',
  refreshMs: 10_000,
  allowedHosts: [],
  access: null,
  frameAncestors: [],
  metrics: { tenants: 200, partitions: 200 },
  logLevel: 'info',
};

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error'];

/** A response body must fit in one string. */
const MAX_RESPONSE_MIB = 500;

const MS_PER_UNIT: [RegExp, number][] = [
  [/^(ms|millis|milliseconds?)$/, 1],
  [/^(s|secs?|seconds?|)$/, 1000],
  [/^(m|mins?|minutes?)$/, 60_000],
  [/^(h|hrs?|hours?)$/, 3_600_000],
  [/^(d|days?)$/, 86_400_000],
];

/** "10s", "1.5 min" or "500ms", in ms; a bare number is seconds. `label` names the field in a message. */
export function parseDuration(text: string, label: string): number {
  const [, digits, unit = '?'] = /^(\d+(?:\.\d+)?|\.\d+)\s*([a-z]*)$/.exec(text.trim().toLowerCase()) ?? [];
  const durationMs = Math.round(Number(digits) * (MS_PER_UNIT.find(([names]) => names.test(unit))?.[1] ?? Number.NaN));
  if (durationMs >= 100 && durationMs <= 86_400_000) return durationMs;
  throw new InputError(
    `${label}: cannot use "${text.slice(0, 40)}"; write a time from 100ms to 24h, such as 10s.`,
    label,
  );
}

/** "127.0.0.1:8710", "[::1]:8710", a port or a host. A missing part takes its default, so ":80" stays on loopback. */
export function parseListen(text: string, label: string): ListenAddress {
  const trimmed = text.trim().replace(/^http:\/\/|\/$/gi, '');
  const parts = /^(?:\[([\da-f:.]+)\]|([\w.-]*))(?::(\d+))?$/i.exec(/^\d+$/.test(trimmed) ? `:${trimmed}` : trimmed);
  const port = Number(parts?.[3] ?? DEFAULT_SETTINGS.listen.port);
  if (parts && trimmed && port <= 65_535) return { host: parts[1] || parts[2] || DEFAULT_SETTINGS.listen.host, port };
  throw new InputError(`${label}: cannot read "${text.slice(0, 40)}"; write HOST:PORT, such as 127.0.0.1:8710.`);
}

/** In bytes. */
export function parseMaxResponseBytes(text: string, label: string): number {
  const mib = parseQuantity('mem', text, label);
  if (mib > 0 && mib <= MAX_RESPONSE_MIB) return mib * 2 ** 20;
  throw new InputError(`${label}: write a size up to ${MAX_RESPONSE_MIB}MiB.`);
}

/** With or without its slashes. */
export function parseBasePath(text: string, label: string): string {
  const segments = text.trim().split('/').filter(Boolean);
  if (segments.every((segment) => /^(?!\.+$)[\w.~-]+$/.test(segment)))
    return segments.map((segment) => `/${segment}`).join('');
  throw new InputError(
    `${label}: cannot use "${text.slice(0, 40)}"; write a path of letters, digits and "-_.~", such as /vacancy.`,
  );
}
