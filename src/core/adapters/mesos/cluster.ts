import { type Amounts, isZero, sumAmounts } from '../../model/amounts.ts';
import type { Cluster, ResourceTotals } from '../../model/cluster.ts';
import type { CompetingTasks } from '../../model/displacement.ts';
import { hasEndpointFailed } from '../../model/endpoint.ts';
import { createLazyGetter } from '../../model/lazy.ts';
import { countAttributes } from '../../model/node.ts';
import type { Simulator } from '../../model/simulator.ts';
import type { Agent } from './agent.ts';
import { applyClusterChange } from './change.ts';
import { listClients } from './clients.ts';
import { getAgentDetails } from './details.ts';
import { MESOS_FEATURES } from './features.ts';
import { getTrackedOfferKeys, listMesosFindings } from './findings.ts';
import { diagnoseQueue, listAllCompetitors } from './marathon/demands.ts';
import type { MasterState } from './parsing/master-state.ts';
import { listClusterNotes } from './policy/cluster-notes.ts';
import { createOfferableCalculator } from './policy/offerable.ts';
import { createMesosPolicy } from './policy/policy.ts';
import { createProposalLister } from './policy/proposals.ts';
import { DEFAULT_ROLE } from './role-names.ts';
import { createSchedulerState } from './scheduler-state.ts';
import { fetchTaskList } from './tasks.ts';
import { listTenants } from './tenants.ts';

type CompetitorLister = () => readonly CompetingTasks[];

/** A derived cluster gets `listInheritedCompetitors`, so that it does not diagnose Marathon's queue again. */
export function buildCluster(
  masterState: MasterState,
  simulator: Simulator,
  listInheritedCompetitors?: CompetitorLister,
): Cluster {
  const state = createSchedulerState(masterState);
  const { sums, agentCounts } = state.aggregates;
  const queueEntries = state.marathon?.entries ?? null;
  const maskUnknownUsage = (amounts: Amounts): Amounts | null => (agentCounts.unknownUsage > 0 ? null : amounts);
  const getOfferableCalculator = createLazyGetter(() => createOfferableCalculator(state));
  const computeOfferable = (role: string): Amounts | null => maskUnknownUsage(getOfferableCalculator()(role));
  const getDefaultOfferable = createLazyGetter(() => computeOfferable(DEFAULT_ROLE));
  const totals: ResourceTotals = {
    total: sums.total,
    allocated: maskUnknownUsage(sums.allocated),
    held: maskUnknownUsage(sums.held),
    idle: maskUnknownUsage(sums.idle),
    get offerable() {
      return getDefaultOfferable();
    },
    pending: queueEntries && sumAmounts(queueEntries, ({ amount }) => amount),
    pendingTaskCount: queueEntries?.reduce((sum, { count }) => sum + count, 0) ?? null,
  };
  const getTenants = createLazyGetter(() => listTenants(state, computeOfferable));
  const getClients = createLazyGetter(() => listClients(state));

  const getDiagnosis = createLazyGetter(() => diagnoseQueue(state, cluster, simulator));
  const listCompetitors = listInheritedCompetitors ?? (() => getDiagnosis().competitors);
  const deriveCluster = (derivedState: MasterState): Cluster => buildCluster(derivedState, simulator, listCompetitors);
  // With more capacity, an app that fits nowhere now may start, so every app in the queue competes.
  const deriveLargerCluster = (derivedState: MasterState): Cluster =>
    buildCluster(derivedState, simulator, () => listAllCompetitors(state));
  const listProposals = createProposalLister(state, deriveLargerCluster);

  const cluster: Cluster = {
    kind: 'mesos',
    version: state.version,
    features: MESOS_FEATURES,
    resourceNames: state.resourceNames,
    nodes: state.agents,
    unlistedNodes: state.unlistedAgents,
    totals,
    unreserved: agentCounts.unknownReservations > 0 ? null : sums.unreserved,
    revocable: isZero(sums.revocableTotal) ? null : { total: sums.revocableTotal, allocated: sums.revocableAllocated },
    reportedTotals: null,
    get tenants() {
      return getTenants();
    },
    get clients() {
      return getClients();
    },
    partitions: [],
    notes: listClusterNotes(state),
    endpoints: state.endpoints,
    known: { tenants: state.roles !== null, maintenance: !hasEndpointFailed(state.endpoints, 'maintenance') },
    hasDemandSource: state.marathon !== null || hasEndpointFailed(state.endpoints, 'queue'),
    isSettled: state.recoveredAgentCount === 0,
    getAttributeCounts: createLazyGetter(() => countAttributes(state.agents)),
    listOngoingConditions: () => [...getTrackedOfferKeys(state).values()].flat(),
    getPendingDemand: createLazyGetter(() => ({
      demands: getDiagnosis().demands,
      namesAllApplications: queueEntries !== null,
      scaling: new Map(),
    })),
    listFindings: () => listMesosFindings(state),
    createPolicy: (requester) => createMesosPolicy(state, requester, { deriveCluster, listCompetitors, listProposals }),
    getNodeDetails: (node) => getAgentDetails(node as Agent),
    listTasks: (fetchDetail) => fetchTaskList(state, fetchDetail),
    applyChange: (change) => (change.add ? deriveLargerCluster : deriveCluster)(applyClusterChange(state, change)),
  };
  return cluster;
}
