import type { Params } from '../../core/model/link.ts';
import type { QueryName, QueryResult } from '../../core/queries/run-query.ts';

export interface CaptureRef {
  clusterName: string;
  captureId: string;
}

export interface QueryRequest<Name extends QueryName = QueryName> extends CaptureRef {
  name: Name;
  params: Params;
}

/** Runs core's queries. A request names its capture, so every executor gives the same result for it. */
export interface QueryExecutor {
  /** Rejects when `signal` aborts. Match errors by `name`: they may have lost their class. */
  executeQuery<Name extends QueryName>(request: QueryRequest<Name>, signal: AbortSignal): Promise<QueryResult<Name>>;
}

export const getCapturePath = ({ captureId }: CaptureRef): string => `captures/${encodeURIComponent(captureId)}`;
