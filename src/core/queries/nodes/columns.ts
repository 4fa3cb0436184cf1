/** The node table's columns and their order. */
import { formatFieldName, listAttributeFields } from '../../filter/values.ts';
import { capitalizeText, formatCount, formatPartitionName } from '../../messages/format.ts';
import type { Params } from '../../model/link.ts';
import type { ClusterNode } from '../../model/node.ts';
import { getNodeTone } from '../shared/node-tone.ts';
import type { Cell } from '../table/types.ts';
import { buildAmountColumns, buildWithheldColumns } from './amount-columns.ts';
import {
  createTextColumn,
  isGroup,
  type NodeColumn,
  type NodeColumnContext,
  type NodeTableItem,
} from './column-context.ts';
import { buildNarrowingParams, buildRemovalParams, omitSelectionParams } from './links.ts';

/** With more attribute columns than this, they follow the amounts, which would otherwise be far off screen. */
const MAX_LEADING_ATTRIBUTE_COLUMNS = 10;
/** The column keys that are not filter fields. An attribute with such a name gets the prefix "attr.". */
const RESERVED_KEY_PATTERN = /^(use|fits|stop|remark|what-if|line[.-].*)$/;

function buildIdentityColumns({ formatter, linkParams }: NodeColumnContext): NodeColumn[] {
  const requestParams = omitSelectionParams(linkParams);
  return [
    {
      key: 'host',
      label: 'Host',
      kind: 'text',
      getCell: (item) => (isGroup(item) ? item.label : item.host),
      getDecoration: (item) =>
        isGroup(item) ? null : { link: { view: 'nodes', node: item.id, params: requestParams } },
    },
    {
      key: 'state',
      label: 'State',
      kind: 'badge',
      getCell: (item) => (isGroup(item) ? formatCount(item.nodes.length, formatter.terminology.node) : item.state),
      getSortValue: (item) => (isGroup(item) ? item.nodes.length : item.state),
      getDecoration: (item) => {
        if (!isGroup(item)) {
          const title = item.statusMessage === null ? undefined : formatter.formatLabel(item.statusMessage);
          return { tone: getNodeTone(item), title };
        }
        return item.term
          ? { selectParams: { ...buildNarrowingParams(linkParams, item.term), group: undefined } }
          : null;
      },
    },
  ];
}

function buildWhatIfColumns({ isGrouped, linkParams }: NodeColumnContext): NodeColumn[] {
  // Whether a removal can be expressed as a filter does not depend on the group's term.
  if (!isGrouped || !buildRemovalParams(linkParams, 'any')) return [];
  const getRemovalParams = (item: NodeTableItem): Params | null =>
    isGroup(item) && item.term ? buildRemovalParams(linkParams, item.term) : null;
  return [
    {
      key: 'what-if',
      label: 'What if',
      kind: 'action',
      getCell: (item) => (getRemovalParams(item) ? 'What if these go down?' : ''),
      getDecoration: (item) => ({ link: { view: 'what-if', params: getRemovalParams(item) ?? {} } }),
    },
  ];
}

function buildFitColumns({ formatter, criteria, selection: { evaluator } }: NodeColumnContext): NodeColumn[] {
  if (!evaluator.fit) return [];
  const formatRejection = (node: ClusterNode): string => {
    const { rejection } = evaluator.evaluateNode(node);
    return rejection ? formatter.formatLabel(rejection.message) : '';
  };
  return [
    {
      key: 'fits',
      label: `${capitalizeText(formatter.terminology.task[1])} that fit`,
      kind: 'number',
      tone: 'offerable',
      getCell: (item) => (isGroup(item) ? item.countTasks() : evaluator.evaluateNode(item).taskCount),
    },
    createTextColumn('stop', 'Stopped by', formatRejection, criteria.rejectionCode !== null),
  ];
}

/** Includes the partition, if the scheduler has partitions. */
function buildAttributeColumns({ cluster }: NodeColumnContext): NodeColumn[] {
  const columns = listAttributeFields(cluster).map((field): NodeColumn => {
    const name = formatFieldName(field);
    const getCell = (node: ClusterNode): Cell => {
      const values = node.attributes.get(field.name) ?? [];
      return values.length > 1 ? values : (values[0] ?? '');
    };
    const key = RESERVED_KEY_PATTERN.test(name) ? `attr.${name}` : name;
    return { ...createTextColumn(key, field.name, getCell), group: 'Attributes', isAttribute: true };
  });
  return cluster.features.hasPartitions
    ? [createTextColumn('partition', 'Partition', (node) => formatPartitionName(node.partition)), ...columns]
    : columns;
}

/** Each is hidden by default if it is empty for every node. */
const buildStatusColumns = ({ cluster: { nodes }, formatter }: NodeColumnContext): NodeColumn[] => [
  createTextColumn(
    'maintenance',
    'Maintenance',
    (node) => (node.maintenance ? 'scheduled' : ''),
    !nodes?.some((node) => node.maintenance),
  ),
  createTextColumn(
    'remark',
    'Remark',
    (node) => formatter.formatLabel(node.statusMessage ?? ''),
    !nodes?.some((node) => node.statusMessage),
  ),
];

export function buildNodeColumns(columnContext: NodeColumnContext): NodeColumn[] {
  const amountColumns = buildAmountColumns(columnContext);
  const attributeColumns = buildAttributeColumns(columnContext);
  return [
    ...buildIdentityColumns(columnContext),
    ...buildWithheldColumns(columnContext),
    ...buildFitColumns(columnContext),
    ...amountColumns.primary,
    ...(columnContext.isGrouped || attributeColumns.length > MAX_LEADING_ATTRIBUTE_COLUMNS
      ? [...amountColumns.secondary, ...buildWhatIfColumns(columnContext), ...attributeColumns]
      : [...attributeColumns, ...amountColumns.secondary]),
    ...buildStatusColumns(columnContext),
    createTextColumn('id', 'ID', (node) => node.id, true),
  ];
}
