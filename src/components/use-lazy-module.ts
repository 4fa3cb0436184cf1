import { useQuery } from '@tanstack/react-query';

const waitForPaint = (): Promise<void> => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/**
 * Loads a module after the first paint, and returns undefined until it has loaded. Suspense would delay the render by
 * 300 ms and would not retry after a failure.
 */
export function useLazyModule<Module>(moduleName: string, importModule: () => Promise<Module>): Module | undefined {
  return useQuery({
    queryKey: ['code', moduleName],
    queryFn: () => waitForPaint().then(importModule),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: Number.POSITIVE_INFINITY,
    structuralSharing: false,
  }).data;
}
