import { formatCount } from '../../messages/format.ts';
import type { Terminology } from '../../messages/terminology.ts';
import { formatList } from '../../model/list.ts';
import type { SimulationResult } from '../../simulation/simulate-changes.ts';

/** Returns text such as "without 9 agents", or null if the simulation changes nothing. */
export function formatChange({ removedNodes, addedNodes }: SimulationResult, { node }: Terminology): string | null {
  const clauses = [
    ...(removedNodes.length > 0 ? [`without ${formatCount(removedNodes.length, node)}`] : []),
    ...(addedNodes ? [`with ${formatCount(addedNodes.count, node)} more like ${addedNodes.template.host}`] : []),
  ];
  return clauses.length > 0 ? formatList(clauses) : null;
}
