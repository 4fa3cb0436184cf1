/** The sentences in the results of the node queries. */
import type { Terminology } from '../../messages/terminology.ts';

export const formatTotalsNote = ({ node }: Terminology): string =>
  `Each ${node[0]} shows what it could give alone. Totals allow for what the ${node[1]} share, such as a limit, so they can be less than the sum.`;

export const formatIgnoredChangeHint = ({ node }: Terminology): string =>
  `These are the ${node[1]} as they are now, without the link's what-if.`;

export const formatUnlistedTasksText = ({ scheduler, task, node }: Terminology): string =>
  `${scheduler} does not list the ${task[1]} on a ${node[0]}`;
