import { InputError } from '../src/core/model/errors.ts';

const FILE_ERROR_MESSAGES: Record<string, string> = {
  ENOENT: 'there is no such file or directory; check the path',
  ENOTDIR: 'a part of the path is not a directory; check the path',
  EISDIR: 'it is a directory; name a file',
  EACCES: 'permission is denied; check its owner and mode',
  Z_DATA_ERROR: 'the gzip data is corrupt; copy the file again',
  Z_BUF_ERROR: 'the gzip data is cut off; copy the file again',
};

export function createFileError(verb: 'read' | 'write', file: string, error: unknown): InputError {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new InputError(`Cannot ${verb} ${file}: ${FILE_ERROR_MESSAGES[code] ?? message}.`);
}
