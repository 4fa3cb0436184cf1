import { expect, test } from 'vitest';
import { InputError, MissingDataError, ResponseError } from '../model/errors.ts';
import { deserializeError, getErrorField, serializeError } from './serialized-error.ts';

const transferError = (error: Error) => deserializeError(structuredClone(serializeError(error)));

test('an InputError keeps its field across threads', () => {
  expect(getErrorField(transferError(new InputError('cpus: write a number.', 'cpus')))).toBe('cpus');
});

test('a MissingDataError keeps its class, and any other error its name', () => {
  expect(transferError(new MissingDataError('No node list.'))).toBeInstanceOf(MissingDataError);
  expect(transferError(new ResponseError('slaves', 'not JSON'))).toMatchObject({
    name: 'ResponseError',
    message: 'not JSON',
  });
});
