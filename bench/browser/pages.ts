/** The URL and the ready condition of each view. */

import type { Cluster } from '../clusters/cluster.ts';
import type { PageLink, ReadyCondition } from './session.ts';

/** Returns a regular expression for the integer `value`, with optional thousands separators. */
export const buildNumberPattern = (value: number): string => value.toLocaleString('en').replaceAll(',', ',?');

const HEADLINE_CONDITION: ReadyCondition = { selector: 'h1', pattern: '\\d' };
const ROW_CONDITION: ReadyCondition = { selector: 'main td', pattern: '\\d' };

/** Each `runIndex` yields different query parameters, so that the proxy's cache is not hit. */
export function buildViewLinks(url: string, { kind, tenant, totalCpus }: Cluster, runIndex = 0) {
  const clusterUrl = `${url}/c/${kind}`;
  const totalCondition: ReadyCondition = { selector: 'main', pattern: buildNumberPattern(totalCpus) };
  const taskQuery = `tenant=${tenant}&cpus=1&mem=${8 + runIndex}GiB`;
  return {
    clusters: { url: `${url}/`, readyCondition: totalCondition },
    overview: { url: clusterUrl, readyCondition: totalCondition },
    wall: { url: `${url}/wall`, readyCondition: totalCondition },
    nodes: { url: `${clusterUrl}/nodes?run=${runIndex}`, readyCondition: ROW_CONDITION },
    capacity: { url: `${clusterUrl}/capacity?${taskQuery}`, readyCondition: ROW_CONDITION },
    fit: { url: `${clusterUrl}/fit?${taskQuery}&count=100`, readyCondition: HEADLINE_CONDITION },
    tenants: { url: `${clusterUrl}/tenants?run=${runIndex}`, readyCondition: ROW_CONDITION },
    pending: { url: `${clusterUrl}/pending?run=${runIndex}`, readyCondition: ROW_CONDITION },
    partitions: { url: `${clusterUrl}/partitions?run=${runIndex}`, readyCondition: ROW_CONDITION },
    'what-if': { url: `${clusterUrl}/what-if?without=rack=r${runIndex + 1}`, readyCondition: HEADLINE_CONDITION },
  } satisfies Record<string, PageLink>;
}

export type ViewName = keyof ReturnType<typeof buildViewLinks>;
