import type { Cluster } from '../../model/cluster.ts';
import type { Params } from '../../model/link.ts';
import type { ChangeRequest, FitRequest } from '../../model/request.ts';
import { parseChangeRequest, parseFitRequest } from '../shared/parse-request.ts';

export interface FitInput {
  /** Simulated before `request` is evaluated. */
  change: ChangeRequest;
  request: FitRequest;
}

export const parseFitInput = (params: Params, cluster: Cluster): FitInput => ({
  change: parseChangeRequest(params),
  request: parseFitRequest(params, cluster),
});
