import { capitalizeText, formatCount, formatNumber, formatResources } from '../../src/core/messages/format.ts';
import type { Terminology } from '../../src/core/messages/terminology.ts';
import type { FitResult } from '../../src/core/queries/fit/types.ts';
import type { QueryResult } from '../../src/core/queries/run-query.ts';
import { formatAmountTable, listAccountRows, listResourceNames } from './amount-tables.ts';
import { formatBulletList, joinBlocks, listMessages } from './text.ts';

type WhatIfResult = QueryResult<'whatIf'>;

const MAX_LISTED_ITEMS = 10;

export function formatFit(result: FitResult, whatIfResult: WhatIfResult | null, terminology: Terminology): string {
  const resources = listResourceNames([result.shape]);
  const hasShortfall = result.fits < result.asked;
  return joinBlocks([
    ...(whatIfResult ? formatChangeBlocks(whatIfResult, terminology) : []),
    [result.headline, result.explanation],
    formatAmountTable(
      'Where the capacity is',
      listAccountRows(result.account, resources, terminology),
      resources,
      terminology,
    ),
    formatBulletList(
      `${capitalizeText(terminology.node[1])} that take none`,
      hasShortfall
        ? result.stops.map(({ why: cause, nodes }) => `${formatCount(nodes, terminology.node)}: ${cause}`)
        : [],
    ),
    formatBulletList('What would make room', result.remedies.map(formatRemedy)),
    formatBulletList('Notes', listMessages(result.notes)),
  ]);
}

const formatRemedy = ({ message, detail, gain, bound }: FitResult['remedies'][number]): string =>
  `${bound === 'upTo' ? 'Up to ' : ''}${formatNumber(gain)} more: ${message}${detail && ` (${detail.replace(/\.$/, '')})`}`;

function formatChangeBlocks(
  { description, headline, removedCount, unschedulable, lost, rowCounts }: WhatIfResult,
  terminology: Terminology,
): string[][] {
  const unschedulableLines = unschedulable.map(
    ({ name, taskCount, shape, cause }) =>
      `${formatCount(taskCount, terminology.task)} of ${formatResources(shape, terminology)}, such as ${name}: ${cause}`,
  );
  const lostLines = lost.map(
    ({ kind, tenant, host, total }) => `${kind} of ${tenant} on ${host}: ${formatResources(total, terminology)}`,
  );
  return [
    [`Hypothetical: ${description}`, ...(removedCount > 0 ? [`${headline}.`] : [])],
    formatBulletList('Cannot be rescheduled', truncateList(unschedulableLines, unschedulableLines.length)),
    formatBulletList('Lost with them', truncateList(lostLines, rowCounts.lost)),
  ];
}

const truncateList = (items: readonly string[], totalCount: number): string[] => [
  ...items.slice(0, MAX_LISTED_ITEMS),
  ...(totalCount > MAX_LISTED_ITEMS ? [`and ${formatNumber(totalCount - MAX_LISTED_ITEMS)} more`] : []),
];
