import type { Query } from '../query.ts';

/** The names that the tenant and partition pickers list. */
export const choices: Query<null, { tenants: string[]; partitions: string[] }> = {
  parseInput: () => null,
  run: ({ cluster }) => ({
    tenants: cluster.tenants.map(({ name }) => name),
    partitions: cluster.partitions.map(({ name }) => name),
  }),
};
