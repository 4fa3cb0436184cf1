import type { CacheSlot } from '../../evaluation/result-cache.ts';
import { formatFieldName, listGroupingFields } from '../../filter/values.ts';
import { formatNumber } from '../../messages/format.ts';
import type { Resources } from '../../model/amounts.ts';
import type { Cluster } from '../../model/cluster.ts';
import type { Params } from '../../model/link.ts';
import type { ClusterNode } from '../../model/node.ts';
import type { ClusterSnapshot } from '../cluster-snapshot.ts';
import type { Query } from '../query.ts';
import type { NodeGroup } from './groups.ts';
import { getCriteriaKey, type NodeCriteria, parseColouring, parseNodeCriteria } from './input.ts';
import { selectNodes } from './selection.ts';
import { type Colouring, createShadeGetter, getLegendRank, type Shade } from './shades.ts';

/** With more groups than this, all but the largest `UNMERGED_GROUP_COUNT` are merged into one. */
const MAX_GROUP_COUNT = 300;
const UNMERGED_GROUP_COUNT = 30;
/** By descending node count: the most frequent reason is pale, so that the rare ones are prominent. */
const WITHHELD_OPACITIES = [0.4, 0.7, 1, 0.22];

const MAP_GROUPS: CacheSlot<readonly NodeGroup[]> = { maxEntries: 3 };

interface MapGrouping {
  criteria: NodeCriteria;
  groupField: string | null;
}

type LegendEntry = Shade & { count: number };

export interface NodeMap {
  colouring: Colouring;
  /** Whether the request has a task, which the colouring "fit" requires. */
  hasTask: boolean;
  shades: LegendEntry[];
  /** `cells` has an index into `shades` for each node, in host order. `term` is empty if no term selects the group. */
  groups: { label: string; term: string; cells: number[] }[];
  groupingFields: string[];
}

interface NodeMapCell extends Pick<ClusterNode, 'id' | 'host' | 'state'> {
  total: Resources;
  idle: Resources;
  offerable: Resources;
  /** Null if the request has no task. */
  taskCount: number | null;
}

const parseMapGrouping = (params: Params, cluster: Cluster): MapGrouping => ({
  criteria: parseNodeCriteria(params, cluster),
  groupField: params.group || null,
});

function mergeSmallGroups(groups: readonly NodeGroup[]): NodeGroup[] {
  const largestGroups = new Set(
    groups.toSorted((a, b) => b.nodes.length - a.nodes.length).slice(0, UNMERGED_GROUP_COUNT),
  );
  const smallGroups = groups.filter((group) => !largestGroups.has(group));
  return [
    ...groups.filter((group) => largestGroups.has(group)),
    {
      label: `${formatNumber(smallGroups.length)} smaller groups`,
      term: null,
      nodes: smallGroups.flatMap((group) => group.nodes),
    },
  ];
}

const listMapGroups = (snapshot: ClusterSnapshot, { criteria, groupField }: MapGrouping): readonly NodeGroup[] =>
  snapshot.context.cache.memoize(MAP_GROUPS, getCriteriaKey(criteria) + (groupField ?? ''), () => {
    const { nodes, listGroups } = selectNodes(snapshot, criteria);
    if (groupField === null) return [{ label: '', term: null, nodes }];
    const groups = listGroups(groupField);
    return groups.length <= MAX_GROUP_COUNT ? groups : mergeSmallGroups(groups);
  });

/** "fit" falls back to another colouring if the request has no task. */
function resolveColouring(colouring: Colouring, { request, accountReason }: NodeCriteria): Colouring {
  if (colouring !== 'fit' || request.task) return colouring;
  return accountReason || request.requester.tenant ? 'withheld' : 'use';
}

function buildLegend(shadesByGroup: readonly (readonly Shade[])[]): LegendEntry[] {
  const countsByKey = new Map<string, { shade: Shade; count: number }>();
  for (const shades of shadesByGroup) {
    for (const shade of shades) {
      const entry = countsByKey.get(shade.key);
      if (entry) entry.count++;
      else countsByKey.set(shade.key, { shade, count: 1 });
    }
  }
  const legend = [...countsByKey.values()]
    .sort((a, b) => getLegendRank(a.shade) - getLegendRank(b.shade) || b.count - a.count)
    .map(({ shade, count }) => ({ ...shade, count }));
  const withheldEntries = legend.filter(({ fill }) => fill === 'withheld');
  if (withheldEntries.length > 1) {
    for (const [index, entry] of withheldEntries.entries()) {
      entry.opacity = WITHHELD_OPACITIES[index % WITHHELD_OPACITIES.length] as number;
    }
  }
  return legend;
}

export const nodeMap: Query<MapGrouping & { colouring: Colouring }, NodeMap> = {
  parseInput: (params, cluster) => ({
    ...parseMapGrouping(params, cluster),
    colouring: parseColouring('colour', params.colour ?? 'fit'),
  }),
  run(snapshot, input) {
    const { criteria } = input;
    const colouring = resolveColouring(input.colouring, criteria);
    const getShade = createShadeGetter(colouring, selectNodes(snapshot, criteria).evaluator, snapshot.formatter);
    const groups = listMapGroups(snapshot, input).map(({ label, term, nodes }) => ({
      label,
      term: term ?? '',
      shades: nodes.map(getShade),
    }));
    const legend = buildLegend(groups.map(({ shades }) => shades));
    const indexesByKey = new Map(legend.map(({ key }, index) => [key, index]));
    return {
      colouring,
      hasTask: criteria.request.task !== null,
      shades: legend,
      groups: groups.map(({ shades, ...group }) => ({
        ...group,
        cells: shades.map(({ key }) => indexesByKey.get(key) ?? 0),
      })),
      groupingFields: listGroupingFields(snapshot.cluster).map(formatFieldName),
    };
  },
};

/** `cellIndex` runs across all groups of the `nodeMap` with the same input. The result is null if it is out of range. */
export const nodeMapCell: Query<MapGrouping & { cellIndex: number }, NodeMapCell | null> = {
  parseInput: (params, cluster) => ({ ...parseMapGrouping(params, cluster), cellIndex: Number(params.cell) }),
  run(snapshot, input) {
    const node = listMapGroups(snapshot, input).flatMap((group) => group.nodes)[input.cellIndex];
    if (!node) return null;
    const { offerable, taskCount } = selectNodes(snapshot, input.criteria).evaluator.evaluateNode(node);
    const { resourceNames } = snapshot.cluster;
    return {
      id: node.id,
      host: node.host,
      state: node.state,
      taskCount,
      total: resourceNames.toResources(node.total),
      idle: resourceNames.toResources(node.idle),
      offerable: resourceNames.toResources(offerable),
    };
  },
};
