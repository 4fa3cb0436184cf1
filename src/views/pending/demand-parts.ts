import type { Terminology } from '../../core/messages/terminology.ts';
import type { Resources } from '../../core/model/amounts.ts';
import type { DemandTotals } from '../../core/queries/pending/sums.ts';
import type { Fill } from '../../features/capacity-bar.tsx';

export const listDemandParts = (
  { scalable, blocked }: DemandTotals,
  { node }: Terminology,
): { fill: Fill; label: string; amount: Resources | null }[] => [
  { fill: 'withheld', label: `More ${node[1]} would satisfy`, amount: scalable },
  { fill: 'broken', label: `More ${node[1]} would not help`, amount: blocked },
];
