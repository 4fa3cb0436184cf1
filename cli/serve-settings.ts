import {
  type AccessMode,
  assertAccessConfigured,
  getTokenSecret,
  type UNAUTHENTICATED_MODES,
} from '../proxy/access/policy.ts';
import { readSessionCredentials } from '../proxy/access/tokens.ts';
import { DEFAULT_SETTINGS, parseBasePath, parseDuration, parseListen, type Settings } from '../proxy/settings.ts';
import { getConfig } from './config-file.ts';
import { resolveClusters, type SourceOptions } from './sources.ts';

export interface ServeOptions extends SourceOptions {
  listen?: string;
  basePath?: string;
  refresh?: string;
  allowHost?: string[];
  access?: (typeof UNAUTHENTICATED_MODES)[number];
  accessTokenFile?: string;
  logLevel?: string;
}

/** Flags override the configuration file, which overrides the defaults. */
export async function resolveServeSettings(options: ServeOptions): Promise<Settings> {
  const { listen, basePath, refresh, allowHost = [], logLevel } = options;
  const baseSettings = (await getConfig(options)) ?? DEFAULT_SETTINGS;
  const settings = {
    ...baseSettings,
    listen: listen === undefined ? baseSettings.listen : parseListen(listen, '--listen'),
    basePath: basePath === undefined ? baseSettings.basePath : parseBasePath(basePath, '--base-path'),
    refreshMs: refresh === undefined ? baseSettings.refreshMs : parseDuration(refresh, '--refresh'),
    allowedHosts: [...baseSettings.allowedHosts, ...allowHost.flatMap((names) => names.split(/\s*,\s*/))],
    access: resolveAccess(options, baseSettings.access),
    logLevel: logLevel ?? baseSettings.logLevel,
    clusters: await resolveClusters(options, true),
  };
  assertAccessConfigured(settings);
  const token = getTokenSecret(settings.access);
  // Fails at startup if the token is unreadable or invalid.
  if (token) await readSessionCredentials(token);
  return settings;
}

/** Setting VACANCY_ACCESS_TOKEN requires a token, so only a flag or a configured token overrides it. */
function resolveAccess({ access, accessTokenFile }: ServeOptions, configured: AccessMode): AccessMode {
  if (accessTokenFile !== undefined) return { token: { file: accessTokenFile } };
  if (access) return access;
  const env = 'VACANCY_ACCESS_TOKEN';
  return env in process.env && !getTokenSecret(configured) ? { token: { env } } : configured;
}
