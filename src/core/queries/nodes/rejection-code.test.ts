import { expect, test } from 'vitest';
import { catchExpectedError } from '../../model/errors.ts';
import { runQuery } from '../run-query.ts';
import { getCells } from '../table/testing/cells.ts';
import { openTestCluster } from '../table/testing/cluster.ts';

const snapshot = openTestCluster();
/** The two running nodes of the default partition have 12 GiB idle each. */
const OVERSIZED_TASK = { tenant: 'root.b', mem: '13GiB' };

const listHosts = (params) => Object.keys(getCells('nodeTable', snapshot, params)).slice(0, -1);

test.each([
  ['insufficient:mem', OVERSIZED_TASK, ['node-1', 'node-2'], 'too little memory free'],
  ['state:unhealthy', OVERSIZED_TASK, ['node-4'], 'unhealthy'],
  // Queue a has 8 GiB left under its maximum.
  ['limit', { tenant: 'root.a', mem: '12GiB' }, ['node-1', 'node-2'], expect.stringContaining('root.a')],
])(
  'stop=%s lists the nodes with that rejection, and the overview has its rejectionText',
  (stop, task, hosts, rejectionText) => {
    expect(listHosts({ ...task, stop })).toEqual(hosts);
    expect(runQuery('nodeOverview', snapshot, { ...task, stop })).toMatchObject({
      matchCount: hosts.length,
      rejectionText,
    });
  },
);

test('rejectionText remains if `among` excludes every rejected node', () => {
  const overview = runQuery('nodeOverview', snapshot, { ...OVERSIZED_TASK, stop: 'insufficient:mem', among: 'node-3' });
  expect(overview).toMatchObject({ matchCount: 0, rejectionText: 'too little memory free' });
});

test.each([
  ['no node has the code', { ...OVERSIZED_TASK, stop: 'insufficient:cpus' }],
  ['the link has no task', { stop: 'insufficient:mem' }],
  ['the argument is arbitrary text', { ...OVERSIZED_TASK, stop: 'state:on fire' }],
])('there is no match and no rejectionText if %s', (_, params) => {
  expect(runQuery('nodeOverview', snapshot, params)).toMatchObject({ matchCount: 0, rejectionText: null });
});

test.each(['too little memory free', 'insufficient', 'insufficient:', 'filter:rack'])(
  'stop=%s is an input error that lists the codes',
  (stop) => {
    for (const queryName of ['nodeOverview', 'nodeTable', 'nodeMap', 'nodeMapCell', 'nodeValues']) {
      expect(catchExpectedError(() => runQuery(queryName, snapshot, { ...OVERSIZED_TASK, stop }))).toMatchObject({
        name: 'InputError',
        field: 'stop',
        message: expect.stringMatching(/^stop: the value is not a known code; the codes are .*insufficient:RESOURCE/),
      });
    }
  },
);

test("the key of a rejection's shade is its code", () => {
  const { shades } = runQuery('nodeMap', snapshot, OVERSIZED_TASK);
  expect(shades.find(({ key }) => key === 'insufficient:mem')).toMatchObject({
    label: 'Too little memory free',
    count: 2,
  });
  expect(listHosts({ ...OVERSIZED_TASK, shade: 'fit:insufficient:mem' })).toEqual(['node-1', 'node-2']);
});
