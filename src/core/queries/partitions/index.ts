export { partitionDetail } from './detail.ts';
export { partitionMatrix } from './matrix.ts';
export { partitionOverview } from './overview.ts';
export { partitionTable } from './table.ts';
