import type { Cluster, SchedulerFeatures } from '../../model/cluster.ts';
import { createLazyGetter } from '../../model/lazy.ts';
import { countAttributes, type NodeDetails } from '../../model/node.ts';
import type { Simulator } from '../../model/simulator.ts';
import { applyChange } from './change.ts';
import { listClients } from './clients.ts';
import { listClusterNotes } from './cluster-notes.ts';
import { listContainers } from './containers.ts';
import { listFindings } from './findings.ts';
import type { YarnNode } from './parsed-state.ts';
import { listPartitions } from './partitions.ts';
import { buildPendingDemand, listPendingKeys } from './pending/demands.ts';
import { diagnosePendingRequests } from './pending/diagnosis.ts';
import { createAlternativeLister } from './policy/alternatives.ts';
import { createPolicy } from './policy/policy.ts';
import type { SchedulerState } from './scheduler-state.ts';
import { isSettled, listSettledKeys } from './settling.ts';
import { listTenants } from './tenants.ts';

const FEATURES: SchedulerFeatures = {
  hasPartitions: true,
  hasReservations: false,
  hasPorts: false,
  hasUsers: true,
  hasExecutors: false,
  options: [],
};

function getNodeDetails({ listDetails, httpAddress }: YarnNode): NodeDetails {
  const isValidAddress = httpAddress !== null && /^[\w.-]+:\d+$/.test(httpAddress);
  return {
    details: listDetails(),
    reservedResources: [],
    listsAllVolumes: true,
    // The response gives no scheme; 8044 is the NodeManager's default HTTPS port.
    nativeUiUrl: isValidAddress ? `http${httpAddress.endsWith(':8044') ? 's' : ''}://${httpAddress}/node` : null,
  };
}

export function buildYarnCluster(state: SchedulerState, simulator: Simulator): Cluster {
  const buildCluster = (changedState: SchedulerState): Cluster => buildYarnCluster(changedState, simulator);
  const getTenants = createLazyGetter(() => listTenants(state));
  const getClients = createLazyGetter(() => listClients(state));
  const getPartitions = createLazyGetter(() => listPartitions(state));
  const getNotes = createLazyGetter(() => listClusterNotes(state));
  const getDiagnosedRequests = createLazyGetter(() => diagnosePendingRequests(state));
  const listAlternatives = createAlternativeLister(state, buildCluster);
  const { total, idle, pending } = state.metrics.root ?? {};
  return {
    kind: 'yarn',
    version: state.version,
    features: FEATURES,
    resourceNames: state.resourceNames,
    nodes: state.nodes,
    unlistedNodes: state.unlistedNodes,
    totals: state.totals,
    unreserved: null,
    revocable: null,
    reportedTotals: total && idle ? { total, idle, pending: pending ?? null } : null,
    get tenants() {
      return getTenants();
    },
    get clients() {
      return getClients();
    },
    get partitions() {
      return getPartitions();
    },
    get notes() {
      return getNotes();
    },
    endpoints: state.endpoints,
    known: { tenants: state.queues.length > 0, maintenance: true },
    hasDemandSource: true,
    isSettled: isSettled(state),
    getAttributeCounts: createLazyGetter(() => countAttributes(state.nodes ?? [])),
    listOngoingConditions: () => [...listPendingKeys(state), ...listSettledKeys(state)],
    getPendingDemand: createLazyGetter(() => buildPendingDemand(state, getDiagnosedRequests(), simulator)),
    listFindings: createLazyGetter(() => listFindings(state, getDiagnosedRequests())),
    createPolicy: (requester, hasTask) =>
      createPolicy(state, requester, hasTask, { getDiagnosedRequests, buildCluster, listAlternatives }),
    getNodeDetails: (node) => getNodeDetails(node as YarnNode),
    listTasks: async () => listContainers(state),
    applyChange: (change) => buildCluster(applyChange(state, change)),
  };
}
