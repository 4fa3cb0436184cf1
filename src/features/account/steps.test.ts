import { expect, test } from 'vitest';
import { buildAccountSteps } from './steps.ts';

const getCpusByStep = (cpusByReason) => {
  const account = Object.entries(cpusByReason).map(([reason, cpus]) => ({
    reason,
    amount: { cpus },
    nodes: 1,
    by: [],
  }));
  const steps = buildAccountSteps(account, { reasons: {} }, null);
  return Object.fromEntries(steps.map(({ key, amount }) => [key, amount.cpus]));
};

test('an unknown quota line leaves the subtotals known', () => {
  expect(getCpusByStep({ allocated: 6, headroom: null, usable: 4 })).toMatchObject({
    total: 10,
    idle: 4,
    headroom: null,
  });
});

test('a resource that the nodes do not report is unknown in every subtotal', () => {
  expect(getCpusByStep({ allocated: null, usable: null })).toMatchObject({ total: null, idle: null });
});
