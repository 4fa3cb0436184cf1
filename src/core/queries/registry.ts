/** Every query, under the name by which it is requested. Each runs alike on the server and in the page's worker. */
export { blockers } from './blockers/index.ts';
export { capacity } from './capacity/index.ts';
export { fit, fitGrid } from './fit/index.ts';
export { nodeDetail, nodeMap, nodeMapCell, nodeOverview, nodeTable, nodeTasks, nodeValues } from './nodes/index.ts';
export { partitionDetail, partitionMatrix, partitionOverview, partitionTable } from './partitions/index.ts';
export { pendingOverview, pendingRequests, pendingTable } from './pending/index.ts';
export { choices, filterSuggestions, hosts } from './suggestions/index.ts';
export { summary } from './summary/index.ts';
export { tenantDetail, tenantOverview, tenantTable } from './tenants/index.ts';
export { outageFields, whatIf } from './what-if/index.ts';
