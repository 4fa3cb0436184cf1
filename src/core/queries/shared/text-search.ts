/** Returns the items whose label contains `text` in any case: exact matches first, then prefix matches, then the rest. */
export function searchByLabel<Item>(items: readonly Item[], text: string, getLabel: (item: Item) => string): Item[] {
  const searchText = text.trim().toLowerCase();
  const matchesByRank: [Item[], Item[], Item[]] = [[], [], []];
  for (const item of items) {
    const label = getLabel(item).toLowerCase();
    const matchIndex = label.indexOf(searchText);
    if (matchIndex >= 0) matchesByRank[label === searchText ? 0 : matchIndex === 0 ? 1 : 2].push(item);
  }
  return matchesByRank.flat();
}
