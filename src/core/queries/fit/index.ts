import type { Query } from '../query.ts';
import { analyzeFit } from './analysis.ts';
import { type FitInput, parseFitInput } from './input.ts';
import { serializeFit } from './serialize.ts';
import type { FitResult } from './types.ts';

export { fitGrid } from './grid.ts';

/** The query of the fit page, of `vacancy fit` and of the HTTP route. */
export const fit: Query<FitInput, Promise<FitResult>> = {
  parseInput: parseFitInput,
  run: async (snapshot, input) => serializeFit(snapshot, await analyzeFit(snapshot, input)),
};
