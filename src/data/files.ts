import { workerExecutor } from './executors/worker-executor.ts';
import { type DisplayedCluster, findDisplayedCluster, useStore } from './store.ts';

let fileCount = 0;

/** Opens a snapshot or a saved response as a cluster of this tab, and returns its name. The file is not uploaded. */
export async function openFile(file: File): Promise<string> {
  let name: string;
  do name = ++fileCount === 1 ? 'file' : `file-${fileCount}`;
  while (findDisplayedCluster(name));
  const captureId = 'file';
  const { kind, capturedAt, isDemo, summary } = await workerExecutor.loadFile({ clusterName: name, captureId }, file);
  const receivedAt = Date.now();
  const cluster: DisplayedCluster = {
    name,
    kind,
    origin: 'file',
    file: { name: file.name, isDemo },
    nativeUiUrl: null,
    captureId,
    summaryId: captureId,
    capturedAt,
    ageMs: receivedAt - capturedAt,
    receivedAt,
    stale: false,
    error: null,
    summary,
  };
  useStore.setState(({ clusters }) => ({ clusters: [...(clusters ?? []), cluster] }));
  return name;
}
