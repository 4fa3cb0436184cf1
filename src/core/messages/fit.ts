/** The phrases that describe a fit, shared by its result and by the explanation of pending demand. */
import { isZero } from '../model/amounts.ts';
import { formatList } from '../model/list.ts';
import type { Message } from '../model/message.ts';
import type { TaskShape } from '../model/request.ts';
import { formatCount } from './format.ts';
import type { MessageFormatter } from './message-table.ts';

const MAX_NAMED_REJECTIONS = 2;

/** Returns text such as "1 CPU and 8 GiB with port 80". */
export function formatTaskShape({ amounts, ports, fixedPorts }: TaskShape, formatter: MessageFormatter): string {
  const portParts = [
    ...(ports > 0 ? [formatCount(ports, ['port', 'ports'])] : []),
    ...(fixedPorts.length > 0
      ? [`${fixedPorts.length === 1 ? 'port' : 'ports'} ${formatList(fixedPorts.map(String))}`]
      : []),
  ];
  if (isZero(amounts)) return formatList(portParts);
  const size = formatter.formatAmounts(amounts);
  return portParts.length > 0 ? `${size} with ${formatList(portParts)}` : size;
}

/** Returns a clause that says why no more tasks start. `rejections` has the most frequent first. */
export function formatFitLimitReason(
  limitSource: Message | null,
  rejections: readonly { message: Message; nodeCount: number }[],
  { terminology, formatLabel }: MessageFormatter,
): string {
  if (limitSource) {
    return `the ${terminology.node[1]} have room for more, but it is held back by the ${formatLabel(limitSource)}`;
  }
  const parts = rejections
    .slice(0, MAX_NAMED_REJECTIONS)
    .map(({ message, nodeCount }) => `${formatLabel(message)} (${formatCount(nodeCount, terminology.node)})`);
  return parts.length > 0 ? `what stops the rest: ${formatList(parts)}` : `that fills every ${terminology.node[0]}`;
}
