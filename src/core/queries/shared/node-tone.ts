import type { ClusterNode } from '../../model/node.ts';
import type { Tone } from '../table/types.ts';

const TONE_BY_AVAILABILITY: Readonly<Record<ClusterNode['availability'], Tone | undefined>> = {
  schedulable: undefined,
  unschedulable: 'withheld',
  excluded: 'broken',
};

/** Returns the colour of a node's state. A retired node is excluded deliberately, so its colour is neutral. */
export const getNodeTone = ({ availability, isRetired }: ClusterNode): Tone | undefined =>
  isRetired ? 'allocated' : TONE_BY_AVAILABILITY[availability];
