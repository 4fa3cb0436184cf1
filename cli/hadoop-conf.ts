import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { createFileError } from '../proxy/file-error.ts';
import { resolveResourceManagerAddresses } from '../src/core/adapters/yarn/site-config.ts';
import { decodeFile } from '../src/core/api/decode-file.ts';
import { InputError } from '../src/core/model/errors.ts';

/** `path` is the configuration directory, or yarn-site.xml within it. */
export function readHadoopAddresses(path: string, label = '--hadoop-conf '): string[] {
  const directory = /yarn-site\.xml$/.test(path) ? dirname(path) : path;
  const readFile = (name: string): string | null => {
    const file = resolve(directory, name.replace(/^file:(\/\/)?/, ''));
    try {
      return existsSync(file) ? decodeFile(readFileSync(file)) : null;
    } catch (error) {
      throw createFileError('read', file, error);
    }
  };
  try {
    return resolveResourceManagerAddresses({ readFile, env: process.env });
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${label}${path}: ${error.message}`) : error;
  }
}
