import type { Params } from '../../core/model/link.ts';
import type { ViewError } from '../../data/views.ts';

/** The parameters that define a task's resource request. */
export const SHAPE_PARAMETERS = [
  'cpus',
  'mem',
  'disk',
  'gpus',
  'ports',
  'port',
  'resource',
  'executor-cpus',
  'executor-mem',
] as const;
const TEXT_PARAMETERS = [...SHAPE_PARAMETERS, 'count', 'spread', 'user', 'add'] as const;

export type FieldName = (typeof TEXT_PARAMETERS)[number];

/** The values of a query form, its update functions and its current input error. */
export interface QueryForm {
  values: Params;
  pushParams(change: Params): void;
  replaceParams(change: Params): void;
  inputError: ViewError | null;
}

export const hasShape = (params: Params): boolean => SHAPE_PARAMETERS.some((name) => params[name] !== undefined);

export const getTenantParam = (params: Params): string | undefined => params.tenant ?? params.role ?? params.queue;

/** Whether `error` is about a text field, which displays it. */
export const isFieldError = (error: ViewError): boolean => TEXT_PARAMETERS.some((name) => name === error.field);

/** Keeps an empty `cpus` in the URL if `change` clears the shape; otherwise the default shape would be applied again. */
export const preserveShapeParam = (values: Params, change: Params): Params =>
  hasShape({ ...values, ...change }) ? change : { ...change, cpus: '' };
