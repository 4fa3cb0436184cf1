import type { Link } from './link.ts';
import type { Message } from './message.ts';

/** An assumption or a missing input that a result depends on. */
export interface Note {
  /** Published in the JSON output. */
  kind: string;
  message: Message;
  /** The endpoint whose missing response it reports. */
  endpoint?: string;
  /** Whether the missing input may lower the result, which is then an upper bound. */
  isUpperBound?: boolean;
  /** With `isUpperBound`: the most tasks by which it lowers a fit below that of the policy's alternatives. Absent: any number. */
  maxFitReduction?: number;
}

export type Bound = 'exact' | 'upTo';

export const getNotesBound = (notes: readonly Note[]): Bound =>
  notes.some((note) => note.isUpperBound) ? 'upTo' : 'exact';

/** A condition that needs an operator's attention. */
export interface Finding {
  /** Published in the JSON output. */
  kind: string;
  /** Distinguishes the findings of one kind that have the same link. */
  subject?: string;
  message: Message;
  /** The affected fraction of the cluster, by its dominant resource. Findings are ranked by it. */
  clusterShare: number;
  link: Link;
}
