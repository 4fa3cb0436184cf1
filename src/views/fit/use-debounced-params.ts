import { useEffect, useState } from 'react';
import type { Params } from '../../core/model/link.ts';

const DEBOUNCE_MS = 150;

/**
 * Returns `params` once unchanged for `DEBOUNCE_MS`. The worker runs queries serially, so slow panel queries would
 * delay the result of the next keystroke.
 */
export function useDebouncedParams(params: Params): Params {
  const [debouncedParams, setDebouncedParams] = useState(params);
  useEffect(() => {
    const timer = setTimeout(() => setDebouncedParams(params), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [params]);
  return debouncedParams;
}
