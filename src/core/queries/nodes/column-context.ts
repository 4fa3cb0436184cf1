/** What the column builders of the node table share. */

import type { Formatter } from '../../messages/formatter.ts';
import type { Cluster } from '../../model/cluster.ts';
import type { Params } from '../../model/link.ts';
import type { ClusterNode } from '../../model/node.ts';
import type { ColumnSpec } from '../table/spec.ts';
import type { Cell } from '../table/types.ts';
import { AggregatedGroup } from './groups.ts';
import type { NodeCriteria } from './input.ts';
import type { NodeSelection } from './selection.ts';

export type NodeTableItem = ClusterNode | AggregatedGroup;
export type NodeColumn = ColumnSpec<NodeTableItem>;

export interface NodeColumnContext {
  cluster: Cluster;
  formatter: Formatter;
  criteria: NodeCriteria;
  selection: NodeSelection;
  isGrouped: boolean;
  linkParams: Params;
}

export const isGroup = (item: NodeTableItem): item is AggregatedGroup => item instanceof AggregatedGroup;

/** Creates a column that is empty in the rows of groups. */
export const createTextColumn = (
  key: string,
  label: string,
  getNodeCell: (node: ClusterNode) => Cell,
  isHiddenByDefault = false,
): NodeColumn => ({
  key,
  label,
  kind: 'text',
  getCell: (item) => (isGroup(item) ? '' : getNodeCell(item)),
  isHiddenByDefault,
});
