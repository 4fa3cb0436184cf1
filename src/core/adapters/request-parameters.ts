/** Separate from `index.ts`, so that the page can import the parameters without the adapters' code. */
import type { AdapterParameter } from '../model/parameter.ts';
import { MESOS_REQUEST_PARAMETERS } from './mesos/request-parameters.ts';

/** The request parameters of every adapter. A command's flags must exist before its cluster is known. */
export const ADAPTER_PARAMETERS: readonly AdapterParameter[] = MESOS_REQUEST_PARAMETERS;
