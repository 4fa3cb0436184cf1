/** Returns a function that calls `compute` on its first call, and returns that value on every call. */
export function createLazyGetter<Value>(compute: () => Value): () => Value {
  let cached: { value: Value } | undefined;
  return () => {
    cached ??= { value: compute() };
    return cached.value;
  };
}

/** Returns the value of `key` in `map`, first storing the result of `create` if the key is absent. */
export function getOrCreate<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  const existing = map.get(key);
  if (existing !== undefined || map.has(key)) return existing as Value;
  const created = create();
  map.set(key, created);
  return created;
}
