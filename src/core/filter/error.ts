import { InputError } from '../model/errors.ts';

/** `reason` is a clause that names the cause and the remedy. */
export function throwFilterError(reason: string): never {
  throw new InputError(`Filter: ${reason}.`);
}
