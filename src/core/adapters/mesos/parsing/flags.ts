import {
  type Amounts,
  addAmountAt,
  createZeroAmounts,
  type ResourceNames,
  toFixedPoint,
} from '../../../model/amounts.ts';
import { asString, type JsonObject } from '../../../model/json.ts';
import { getFaultDomainName } from '../wire/attributes.ts';

/** One alternative of `--min_allocatable_resources`. An offer meets it if it has all of these resources. */
interface MinimumOffer {
  amounts: Amounts;
  portCount: number;
}

export interface Flags {
  /** False if the master's flags could not be read. */
  isKnown: boolean;
  /** Whether ACLs or an authorizer module may hide roles. */
  hasAuthorization: boolean;
  /** An offer must meet one of them, unless the list is empty. */
  minimumOffers: readonly MinimumOffer[];
  /** The flag's text, from which `minimumOffers` is parsed. */
  minAllocatableResources: string;
  filtersGpus: boolean;
  /** The master's region; null if it has none or does not report it. */
  region: string | null;
  /** Null if the flags are unknown. */
  hasOfferTimeout: boolean | null;
  hasWhitelist: boolean;
  customAllocator: string | null;
}

/** Releases without the flag apply this value too. */
const DEFAULT_MIN_ALLOCATABLE_RESOURCES = 'cpus:0.01|mem:32';

/** Parses text such as "cpus:0.01;mem:32|disk:1", where ";" is a conjunction and "|" a disjunction. */
export function parseMinimumOffers(text: string, resourceNames: ResourceNames): MinimumOffer[] {
  return text
    .split('|')
    .filter((alternative) => alternative.trim())
    .map((alternative) => {
      const minimum = { amounts: createZeroAmounts(), portCount: 0 };
      for (const pair of alternative.split(';')) {
        const [name = '', value] = pair.split(':').map((part) => part.trim());
        const amount = Number(value);
        if (!(amount > 0 && Number.isFinite(amount))) continue;
        if (name === 'ports') minimum.portCount += amount;
        else addAmountAt(minimum.amounts, resourceNames.register(name), toFixedPoint(amount));
      }
      return minimum;
    });
}

/** The value of `--domain` is a string that contains JSON. */
function parseDomainFlag(flag: unknown): unknown {
  try {
    return JSON.parse(String(flag));
  } catch {
    return null;
  }
}

/** `domain` is the master's fault domain from /state, which needs no permission to view flags. */
export function parseFlags(flags: JsonObject | null, domain: unknown, resourceNames: ResourceNames): Flags {
  const minAllocatableResources = asString(flags?.min_allocatable_resources) ?? DEFAULT_MIN_ALLOCATABLE_RESOURCES;
  const allocator = asString(flags?.allocator);
  return {
    isKnown: flags !== null,
    hasAuthorization: Boolean(flags?.acls) || (asString(flags?.authorizers) ?? 'local') !== 'local',
    minimumOffers: parseMinimumOffers(minAllocatableResources, resourceNames),
    minAllocatableResources,
    // Unknown flags exclude no agent, so that offerable stays an upper bound.
    filtersGpus: flags !== null && String(flags.filter_gpu_resources) !== 'false',
    region: getFaultDomainName(domain ?? parseDomainFlag(flags?.domain), 'region'),
    hasOfferTimeout: flags && flags.offer_timeout !== undefined,
    hasWhitelist: Boolean(flags?.whitelist),
    customAllocator: allocator && !/^hierarchical(drf)?$/i.test(allocator) ? allocator : null,
  };
}
