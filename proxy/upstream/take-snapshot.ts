import { ADAPTERS } from '../../src/core/adapters/index.ts';
import { formatSnapshotFile } from '../../src/core/api/snapshot-file.ts';
import { getSchedulerText } from '../../src/core/messages/formatter.ts';
import type { Capture } from '../../src/core/model/capture.ts';
import { MissingDataError } from '../../src/core/model/errors.ts';
import type { Source } from './source.ts';

/** The text of a snapshot: a capture with its on-demand responses, so that every view opens from the file. */
export async function takeSnapshot(source: Source, capture: Capture): Promise<{ text: string; warnings: string[] }> {
  const responses = { ...capture.responses };
  const failures = { ...capture.failures };
  const warnings: string[] = [];
  for (const [name, endpoint] of Object.entries(ADAPTERS[capture.kind]?.endpoints ?? {})) {
    if (!endpoint.isOnDemand) continue;
    try {
      responses[name] = await source.fetchDetail(name);
    } catch (error) {
      if (!(error instanceof MissingDataError)) throw error;
      failures[name] ??= { kind: 'failed', message: error.message.replace(/\.$/, '') };
      warnings.push(`${error.message} Without it, ${getSchedulerText(capture.kind).endpointImpacts[name]}.`);
    }
  }
  return { text: formatSnapshotFile({ ...capture, responses, failures, demo: source.isDemo }), warnings };
}
