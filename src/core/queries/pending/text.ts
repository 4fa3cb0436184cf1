import type { Terminology } from '../../messages/terminology.ts';

export const UNKNOWN_DEMAND_TEXT = 'Pending demand is unknown';

export const formatLocationOverlapNote = ({ task }: Terminology): string =>
  `A ${task[0]} that names several hosts or racks counts under each, but once in the total.`;
