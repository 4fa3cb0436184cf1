/** Returns "a", "a and b" or "a, b and c"; past `maxCount` items, "a, b and 3 more". Adapters' errors use it too. */
export function formatList(items: readonly string[], maxCount = 3): string {
  const shown =
    items.length > maxCount
      ? [...items.slice(0, maxCount - 1), `${(items.length - maxCount + 1).toLocaleString('en-US')} more`]
      : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}
