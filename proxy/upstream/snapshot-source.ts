import { readFile, stat } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import {
  createSnapshotTooLargeError,
  getStoredResponse,
  isGzip,
  MAX_SNAPSHOT_BYTES,
  parseSnapshotFile,
} from '../../src/core/api/snapshot-file.ts';
import { InputError, MissingDataError, ResponseError } from '../../src/core/model/errors.ts';
import { openCapture } from '../../src/core/queries/cluster-snapshot.ts';
import { createFileError } from '../file-error.ts';
import type { ClusterSettings } from '../settings.ts';
import type { Source } from './source.ts';

export async function openSnapshotSource({
  name,
  file,
  shapes,
}: ClusterSettings & { origin: 'snapshot' }): Promise<Source> {
  try {
    const { size, mtimeMs } = await stat(file);
    if (size > MAX_SNAPSHOT_BYTES) throw createSnapshotTooLargeError();
    const fileBytes = await readFile(file);
    const bytes = isGzip(fileBytes) ? gunzipSync(fileBytes, { maxOutputLength: MAX_SNAPSHOT_BYTES }) : fileBytes;
    const fileCapture = parseSnapshotFile(bytes, name, Math.floor(mtimeMs));
    const capture = shapes.length > 0 ? { ...fileCapture, shapes } : fileCapture;
    const snapshot = openCapture(capture, async (endpointName) => getStoredResponse(capture, endpointName).text);
    const result = { capture, snapshot, optionalEndpointWaitMs: 0, hasTimeouts: false };
    return {
      name,
      kind: capture.kind,
      origin: 'snapshot',
      isDemo: capture.demo,
      getNativeUiUrl: () => null,
      pollCluster: async () => result,
      pollForCommand: async () => result,
      fetchDetail: async (endpointName) => getStoredResponse(capture, endpointName),
    };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ERR_BUFFER_TOO_LARGE') throw new InputError(`${file}: ${createSnapshotTooLargeError().message}`);
    if (code) throw createFileError('read', file, error);
    const isExpected = [InputError, ResponseError, MissingDataError].some((kind) => error instanceof kind);
    throw isExpected ? new InputError(`${file}: ${message}`) : error;
  }
}
