import type { Query } from '../query.ts';
import { searchByLabel } from '../shared/text-search.ts';

const MAX_HOST_COUNT = 8;

/** The nodes whose host names best match `text`. */
export const hosts: Query<{ text: string }, { id: string; host: string }[]> = {
  parseInput: ({ text = '' }) => ({ text }),
  run: ({ cluster }, { text }) =>
    searchByLabel(cluster.nodes ?? [], text, ({ host }) => host)
      .slice(0, MAX_HOST_COUNT)
      .map(({ id, host }) => ({ id, host })),
};
