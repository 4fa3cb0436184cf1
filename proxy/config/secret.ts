import { readFile, stat } from 'node:fs/promises';
import { decodeFile } from '../../src/core/api/decode-file.ts';
import { InputError } from '../../src/core/model/errors.ts';
import { createFileError } from '../file-error.ts';

/** The location of a secret. Settings contain only this reference, so a dump of them cannot leak the value. */
export type Secret = { file: string } | { env: string };

/** Four times the size of a bundle of every public CA. */
const MAX_SECRET_BYTES = 2 ** 20;

export const formatSecretLocation = (secret: Secret): string =>
  'file' in secret ? secret.file : `the variable ${secret.env}`;

/** Not cached, so that rotation needs no restart. Strips leading and trailing newlines. Throws InputError. */
export async function readSecret(secret: Secret): Promise<string> {
  const text = 'file' in secret ? await readSecretFile(secret.file) : process.env[secret.env];
  if (text?.trim()) return text.replace(/^[\r\n]+|(?<![\r\n])[\r\n]+$/g, '');
  const remedy = 'file' in secret ? 'it is empty; write the secret into it' : 'it is unset or empty; export it';
  throw new InputError(`Cannot use ${formatSecretLocation(secret)}: ${remedy}.`);
}

async function readSecretFile(file: string): Promise<string> {
  const throwReadError = (error: unknown): never => {
    throw createFileError('read', file, error);
  };
  const stats = await stat(file).catch(throwReadError);
  // A pipe could be read only once, and would block the second time.
  if (!stats.isFile() || stats.size > MAX_SECRET_BYTES) {
    throw new InputError(`Cannot use ${file}: name a regular file of at most 1 MiB.`);
  }
  return decodeFile(await readFile(file).catch(throwReadError));
}
