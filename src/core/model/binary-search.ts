/** Returns the smallest integer in `low..high` that satisfies `predicate`, or `high`. `predicate` must be monotonic. */
export function findFirstInteger(low: number, high: number, predicate: (value: number) => boolean): number {
  let [from, to] = [low, high];
  while (from < to) {
    const middle = Math.floor((from + to) / 2);
    if (predicate(middle)) to = middle;
    else from = middle + 1;
  }
  return from;
}
