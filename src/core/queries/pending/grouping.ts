import { formatPartitionName } from '../../messages/format.ts';
import type { Formatter } from '../../messages/formatter.ts';
import { scaleAmounts } from '../../model/amounts.ts';
import type { Demand } from '../../model/demand.ts';
import { InputError } from '../../model/errors.ts';
import { getCauseLabel } from './causes.ts';

interface Grouping {
  /** A code or a name, which the `open` and `closed` parameters store. It must not be empty. */
  getKey(demand: Demand): string;
  /** Defaults to the key. */
  getLabel?(demand: Demand, formatter: Formatter): string;
}

const MISSING_VALUE_KEY = '(none)';

/** By the value of the `group` parameter, which is also the key of the column that the grouping replaces. */
const GROUPINGS = {
  cause: { getKey: ({ cause }) => cause.code, getLabel: ({ cause }, formatter) => getCauseLabel(cause, formatter) },
  partition: { getKey: ({ partition }) => formatPartitionName(partition) },
  tenant: { getKey: ({ tenant }) => tenant },
  user: { getKey: ({ user }) => user ?? MISSING_VALUE_KEY, getLabel: ({ user }) => user ?? '(not reported)' },
  application: {
    getKey: ({ id }) => id,
    getLabel: ({ id, name }, formatter) => (name === id ? id : `${formatter.formatLabel(name)} (${id})`),
  },
  place: {
    getKey: ({ locations }) => locations[0]?.name ?? MISSING_VALUE_KEY,
    getLabel: ({ locations }) => locations[0]?.name ?? '(anywhere)',
  },
} satisfies Record<string, Grouping>;

export type GroupingName = keyof typeof GROUPINGS;

/** Returns null for "none". */
export function parseGroupingName(text = 'cause'): GroupingName | null {
  if (text === 'none') return null;
  if (Object.hasOwn(GROUPINGS, text)) return text as GroupingName;
  throw new InputError(`group: choose one of ${Object.keys(GROUPINGS).join(', ')} or none.`, 'group');
}

/** Returns one demand per named host or rack. They overlap, since one task may name several. */
export function splitByLocation(demand: Demand): Demand[] {
  if (demand.locations.length === 0) return [demand];
  return demand.locations.map((location) => ({
    ...demand,
    locations: [location],
    count: location.count,
    amount: demand.shape ? scaleAmounts(demand.shape, location.count) : demand.amount.map(() => Number.NaN),
    scalable: null,
  }));
}

export function groupDemands(
  demands: readonly Demand[],
  groupingName: GroupingName,
  formatter: Formatter,
): { key: string; label: string; members: Demand[] }[] {
  const { getKey, getLabel = getKey }: Grouping = GROUPINGS[groupingName];
  return [...Map.groupBy(demands, getKey)].map(([key, members]) => ({
    key,
    label: getLabel(members[0] as Demand, formatter),
    members,
  }));
}
