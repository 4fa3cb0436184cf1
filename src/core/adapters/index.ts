import type { Adapter } from '../model/adapter.ts';
import { mesosAdapter } from './mesos/adapter.ts';
import { yarnAdapter } from './yarn/adapter.ts';

/** Every scheduler that Vacancy reads, by the `kind` of a capture. */
export const ADAPTERS: Readonly<Record<string, Adapter>> = { mesos: mesosAdapter, yarn: yarnAdapter };
