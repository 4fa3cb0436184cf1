import { defineConfig } from 'vitest/config';

const TIMEOUTS = { testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    projects: [
      // These tests mock no module and no global, so their files can share loaded modules, which is much faster.
      { test: { name: 'unit-pure', include: ['{src,demo}/**/*.test.ts'], isolate: false, ...TIMEOUTS } },
      {
        test: {
          name: 'unit-isolated',
          include: ['**/*.test.ts'],
          exclude: ['{src,demo,node_modules}/**'],
          ...TIMEOUTS,
        },
      },
      // Tests that start a mock scheduler or the built product.
      { test: { name: 'integration', include: ['**/*.integration.ts'], ...TIMEOUTS } },
      {
        // Tests against public samples and real programs. They are slow and need the whole machine, so they run in series.
        test: {
          name: 'real',
          include: ['**/*.real.ts'],
          testTimeout: 900_000,
          hookTimeout: 900_000,
          fileParallelism: false,
        },
      },
    ],
  },
});
