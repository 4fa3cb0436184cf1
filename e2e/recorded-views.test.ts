import { describe, expect, test } from 'vitest';
import { replayRecording } from '../src/core/adapters/yarn/testing/capture.ts';
import { listRecordingNames, loadRecording } from '../src/core/adapters/yarn/testing/recordings.ts';
import { formatPartitionName } from '../src/core/messages/format.ts';
import { openCapture } from '../src/core/queries/cluster-snapshot.ts';
import { runQuery } from '../src/core/queries/run-query.ts';

function indexRowsByName({ columns, rows }) {
  const indexCellsByKey = (cells) => Object.fromEntries(columns.map(({ key }, index) => [key, cells[index]]));
  return Object.fromEntries(rows.map(({ cells }) => [cells[0], indexCellsByKey(cells)]));
}

describe.each(listRecordingNames())('the views of %s', (name) => {
  const recording = loadRecording(name);
  const openSnapshot = async () => openCapture(await replayRecording(recording), async () => '');

  test("equal the scheduler's internal state", async () => {
    const snapshot = await openSnapshot();
    const partitions = indexRowsByName(runQuery('partitionTable', snapshot, { rows: 'all' }));
    for (const [partition, { total, allocated, nodes }] of Object.entries(recording.internal.partitions)) {
      if (nodes === 0) continue;
      expect(partitions[formatPartitionName(partition)]).toMatchObject({
        nodes,
        'total.mem': total.mem ?? 0,
        'allocated.mem': allocated.mem ?? 0,
      });
    }
    const hosts = indexRowsByName(
      runQuery('nodeTable', snapshot, { rows: 'all', columns: 'total.cpus,allocated.mem' }),
    );
    for (const [host, { total, allocated }] of Object.entries(recording.internal.nodes)) {
      expect(hosts[host]).toMatchObject({ 'total.cpus': total.cpus ?? 0, 'allocated.mem': allocated.mem ?? 0 });
    }
  });

  test('agree with the account and with fit, line by line', async () => {
    const snapshot = await openSnapshot();
    const { idle, offerable } = runQuery('summary', snapshot, {});
    expect(runQuery('nodeOverview', snapshot, {})).toMatchObject({ idle, offerable });
    for (const { queue, partition, shape, user } of recording.probes.filter(({ rejected }) => !rejected)) {
      const params = {
        tenant: queue,
        partition,
        user,
        cpus: String(shape.cpus ?? 0),
        mem: String(shape.mem),
        gpus: String(shape.gpus ?? 0),
      };
      const fit = await runQuery('fit', snapshot, params);
      expect(runQuery('nodeOverview', snapshot, params).task.fitCount).toBe(fit.fits);
      for (const { code, nodes } of fit.stops) {
        expect(runQuery('nodeOverview', snapshot, { ...params, stop: code }).matchCount, code).toBe(nodes);
      }
      for (const { reason, nodes } of fit.account.filter(({ nodes, reason }) => nodes && reason !== 'usable')) {
        expect(runQuery('nodeOverview', snapshot, { ...params, line: reason }).matchCount, reason).toBe(nodes);
      }
    }
  });
});
