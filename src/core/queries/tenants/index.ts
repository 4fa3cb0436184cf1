export { tenantDetail } from './detail.ts';
export { tenantOverview } from './overview.ts';
export { tenantTable } from './table.ts';
