/** Assigns hostnames, racks, zones and hardware profiles to the nodes of both clusters. */

export interface NodeLocation {
  host: string;
  rack: string;
  zone: string;
}

export function getNodeLocation(prefix: string, index: number, nodeCount: number): NodeLocation {
  const rackIndex = Math.floor(index / (nodeCount > 400 ? 40 : 10));
  const hostNumber = String(index + 1).padStart(Math.max(3, String(nodeCount).length), '0');
  return {
    host: `${prefix}-${hostNumber}.example.org`,
    rack: `r${rackIndex + 1}`,
    zone: `eu-1${'abc'[rackIndex % 3]}`,
  };
}

/** Selects the item for the node at `index`. The weights sum to 100, and every 100 nodes have the same distribution. */
export function pickWeighted<Item>(weightedItems: readonly (readonly [number, Item])[], index: number): Item {
  // 37 is coprime to 100, so 100 consecutive indexes map to distinct slots.
  let slot = (index * 37) % 100;
  for (const [weight, item] of weightedItems) {
    if (slot < weight) return item;
    slot -= weight;
  }
  throw new Error('The weights in weightedItems must sum to 100.');
}
