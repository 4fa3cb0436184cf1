export { nodeDetail } from './detail.ts';
export { nodeMap, nodeMapCell } from './map.ts';
export { nodeOverview } from './overview.ts';
export { nodeTable } from './table.ts';
export { nodeTasks } from './tasks.ts';
export { nodeValues } from './values.ts';
