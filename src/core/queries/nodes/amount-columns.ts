/** The node table's columns of resource amounts. */
import { getHeldByPartition } from '../../evaluation/account.ts';
import { capitalizeText } from '../../messages/format.ts';
import { type Amounts, sumAmounts } from '../../model/amounts.ts';
import type { AmountField } from '../../model/filter-term.ts';
import { getLabelKey } from '../../model/message.ts';
import type { ClusterNode } from '../../model/node.ts';
import type { WithheldAmount } from '../../model/policy.ts';
import {
  createResourceColumns,
  createResourcePredicate,
  getCpuOrMemoryShare,
  getHeldLabel,
  isComputeResource,
  isCpuOrMemory,
  matchNoResource,
  type ResourceColumnSpec,
} from '../table/resource-columns.ts';
import { getHeldAmounts } from './aggregation.ts';
import {
  createTextColumn,
  isGroup,
  type NodeColumn,
  type NodeColumnContext,
  type NodeTableItem,
} from './column-context.ts';
import { WITHHOLDING_REASONS } from './shades.ts';

/** Returns the columns of each node's amounts in the selected account line, and of the sources that withhold them. */
export function buildWithheldColumns({ cluster, formatter, criteria, selection }: NodeColumnContext): NodeColumn[] {
  const { accountReason } = criteria;
  if (!accountReason || accountReason === 'held' || !WITHHOLDING_REASONS.includes(accountReason)) return [];
  const listWithheld = (node: ClusterNode): WithheldAmount[] =>
    selection.evaluator.evaluateNode(node).availability?.withheld.filter(({ reason }) => reason === accountReason) ??
    [];
  const getAmounts = (item: NodeTableItem): Amounts =>
    sumAmounts(isGroup(item) ? item.nodes.flatMap(listWithheld) : listWithheld(item), ({ amounts }) => amounts);
  const formatSources = (node: ClusterNode): string => {
    const sourcesByKey = new Map(listWithheld(node).map(({ source }) => [getLabelKey(source), source]));
    return [...sourcesByKey.values()].map(formatter.formatLabel).join(', ');
  };
  const label = formatter.terminology.reasons[accountReason]?.label ?? accountReason;
  const isWithheldResource = createResourcePredicate([getAmounts(selection.total)], (amounts) => amounts);
  return [
    ...createResourceColumns(cluster, {
      key: 'line',
      label,
      getAmounts,
      tone: 'withheld',
      isDefaultResource: (index) => isCpuOrMemory(index) || isWithheldResource(index),
    }),
    { ...createTextColumn('line-by', 'Because of', formatSources), group: label },
  ];
}

/** The primary columns precede the attributes. They include `allocated` or `held` if that is the selected account line. */
export function buildAmountColumns({
  cluster,
  formatter,
  criteria: { accountReason },
  selection: { evaluator },
}: NodeColumnContext): { primary: NodeColumn[]; secondary: NodeColumn[] } {
  const getAmounts = (item: NodeTableItem, field: AmountField): Amounts => {
    if (isGroup(item)) return item.getAmounts(field);
    return field === 'offerable' ? evaluator.evaluateNode(item).offerable : item[field];
  };
  const buildFieldColumns = (field: AmountField, overrides: Partial<ResourceColumnSpec<NodeTableItem>>): NodeColumn[] =>
    createResourceColumns(cluster, {
      key: field,
      label: capitalizeText(field),
      getAmounts: (item) => getAmounts(item, field),
      isDefaultResource: isCpuOrMemory,
      ...overrides,
    });
  const allocatedShareColumn: NodeColumn = {
    key: 'use',
    label: 'Use',
    kind: 'share',
    tooltip: `The allocated share of ${formatter.terminology.cpu[1]} or of memory, whichever is larger`,
    getCell: (item) => {
      const share = getCpuOrMemoryShare(getAmounts(item, 'allocated'), getAmounts(item, 'total'));
      return share && Number(share.toPrecision(4));
    },
  };
  const allocatedColumns = buildFieldColumns('allocated', {
    isDefaultResource: accountReason === 'allocated' ? isCpuOrMemory : matchNoResource,
  });
  const heldByPartition = getHeldByPartition(cluster);
  const heldColumns = buildFieldColumns('held', {
    label: getHeldLabel(cluster),
    tone: 'withheld',
    getAmounts: (item) => (isGroup(item) ? item.getAmounts('held') : getHeldAmounts(item, heldByPartition)),
    isDefaultResource: accountReason === 'held' ? isCpuOrMemory : matchNoResource,
  });
  const lineColumns = accountReason === 'allocated' ? allocatedColumns : accountReason === 'held' ? heldColumns : [];
  return {
    primary: [
      ...lineColumns,
      allocatedShareColumn,
      ...buildFieldColumns('offerable', { rounding: 'down', tone: 'offerable' }),
    ],
    secondary: [
      ...buildFieldColumns('idle', { rounding: 'down' }),
      ...buildFieldColumns('total', { isDefaultResource: isComputeResource }),
      ...[allocatedColumns, heldColumns].filter((columns) => columns !== lineColumns).flat(),
    ],
  };
}
