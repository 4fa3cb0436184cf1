/** In px. Separate from the lazy-loaded chart module, so that its placeholder causes no layout shift. */
export const getChartHeight = (partitionCount: number): number => partitionCount * 36 + 24;
