/** The lines of the idle account, in order. A unit of a resource is in the first line that applies to it. */
export const ACCOUNT_REASONS = [
  'allocated',
  'held',
  'unavailable',
  'hidden',
  'capability',
  'other-tenants',
  'below-minimum',
  'limit',
  'headroom',
  'constraint',
  'fragmented',
  'usable',
] as const;

export type AccountReason = (typeof ACCOUNT_REASONS)[number];
