import { ADAPTERS } from '../adapters/index.ts';
import { type ClusterContext, createContextProvider } from '../evaluation/context.ts';
import { createFormatter, type Formatter } from '../messages/formatter.ts';
import type { Capture } from '../model/capture.ts';
import type { Cluster } from '../model/cluster.ts';
import { InputError } from '../model/errors.ts';
import type { TaskList } from '../model/node.ts';
import type { Simulator } from '../model/simulator.ts';
import { evaluateFit } from '../simulation/fit-evaluation.ts';
import { createFitProbe } from '../simulation/fit-probe.ts';
import { countNodesToAdd } from '../simulation/scaling.ts';
import { parseFitRequest } from './shared/parse-request.ts';

/** A parsed capture, and the owner of the results that are cached for it. It retains no response body. */
export interface ClusterSnapshot {
  capture: Omit<Capture, 'responses'>;
  cluster: Cluster;
  context: ClusterContext;
  formatter: Formatter;
  listTasks(): Promise<TaskList>;
}

type DetailFetcher = (endpointName: string) => Promise<string>;

const createSimulator = (getContext: (cluster: Cluster) => ClusterContext): Simulator => ({
  probeFit: (cluster, fitParams) =>
    createFitProbe(evaluateFit(getContext(cluster), parseFitRequest(fitParams, cluster))),
  countNodesToAdd,
});

/** `fetchDetail` returns the body of an on-demand endpoint. */
export function openCapture(capture: Capture, fetchDetail: DetailFetcher): ClusterSnapshot {
  const adapter = Object.hasOwn(ADAPTERS, capture.kind) ? ADAPTERS[capture.kind] : undefined;
  if (!adapter) throw new InputError(`This release cannot read a cluster of kind "${capture.kind}"; upgrade Vacancy.`);
  const { responses: _, ...metadata } = capture;
  const getContext = createContextProvider();
  return createSnapshot(metadata, getContext(adapter.parseCapture(capture, createSimulator(getContext))), fetchDetail);
}

// Separate from `openCapture`, so that the closure below cannot retain the response bodies.
function createSnapshot(
  capture: ClusterSnapshot['capture'],
  context: ClusterContext,
  fetchDetail: DetailFetcher,
): ClusterSnapshot {
  const { cluster } = context;
  let taskList: Promise<TaskList> | undefined;
  return {
    capture,
    cluster,
    context,
    formatter: createFormatter(cluster),
    listTasks: () => {
      taskList ??= cluster.listTasks(fetchDetail).catch((error: unknown) => {
        taskList = undefined;
        throw error;
      });
      return taskList;
    },
  };
}
