import type { ClusterContext } from '../../evaluation/context.ts';
import type { CacheSlot } from '../../evaluation/result-cache.ts';
import { listFilterNotes } from '../../filter/hints.ts';
import type { Note } from '../../model/note.ts';

const FILTER_NOTES: CacheSlot<readonly Note[]> = { maxEntries: 1 };

/** Cached, since each term takes a pass over the nodes and the filter stays the same while a shape is typed. */
export const getFilterNotes = ({ cluster, cache }: ClusterContext, filter: string): readonly Note[] =>
  cache.memoize(FILTER_NOTES, filter, () => listFilterNotes(filter, cluster));
