import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { createProxyPlugin } from './cli/vite-plugin.ts';

export default defineConfig({
  // One build serves any prefix: the proxy rewrites <base href>.
  base: './',
  plugins: [react(), tailwindcss(), createProxyPlugin()],
  worker: { format: 'es' },
  // The dependency scan skips workers, and a dependency that is discovered later reloads the page.
  optimizeDeps: { entries: ['index.html', 'src/data/executors/capture-worker.ts'] },
  build: {
    outDir: 'dist/web',
    // Wall displays often run old browsers.
    target: ['chrome117', 'firefox119', 'safari17.4'],
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
  },
});
