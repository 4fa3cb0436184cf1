import { defineConfig } from 'vite';

/** The `vacancy` command and its worker threads. Libraries are bundled, which more than halves the time to start. */
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true, external: ['kerberos', '@napi-rs/nice'] },
  define: { __dirname: 'import.meta.dirname' },
  build: {
    ssr: true,
    target: 'node26',
    outDir: 'dist/node',
    license: { fileName: 'LICENSES.md' },
    reportCompressedSize: false,
    rolldownOptions: {
      input: {
        vacancy: 'cli/main.ts',
        'collector-worker': 'proxy/monitor/collector-worker.ts',
        'query-worker': 'proxy/queries/query-worker.ts',
        // Piscina starts each thread from `worker.js` in its own `__dirname`.
        worker: 'node_modules/piscina/dist/worker.js',
      },
      // One flat directory, so that every chunk finds the workers and the page by the same relative path.
      output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
    },
  },
});
