export { pendingOverview } from './overview.ts';
export { pendingRequests } from './requests.ts';
export { pendingTable } from './table.ts';
