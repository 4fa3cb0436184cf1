/** Carries an error between threads. Structured cloning alone drops its class, its name and its `field`. */
import { InputError, MissingDataError } from '../model/errors.ts';

export interface SerializedError {
  name: string;
  message: string;
  stack?: string;
  field?: string;
}

export const getErrorField = (error: Error): string | undefined =>
  error instanceof InputError ? error.field : undefined;

export const serializeError = (error: Error): SerializedError => ({
  name: error.name,
  message: error.message,
  stack: error.stack,
  field: getErrorField(error),
});

/** Restores the classes InputError and MissingDataError. Any other error keeps only its name. */
export function deserializeError({ name, message, stack, field }: SerializedError): Error {
  if (name === 'InputError') return new InputError(message, field);
  if (name === 'MissingDataError') return new MissingDataError(message);
  return Object.assign(new Error(message), { name, stack });
}
