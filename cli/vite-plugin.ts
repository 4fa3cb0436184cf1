import type { Plugin } from 'vite';

/** Serves the API beside the page in `npm run dev`. The server's code is loaded only then, never for a build. */
export const createProxyPlugin = (): Plugin => ({
  name: 'vacancy-proxy',
  apply: 'serve',
  async configureServer(server) {
    const { mountServerApp } = (await server.ssrLoadModule(
      '/cli/mount-server-app.ts',
    )) as typeof import('./mount-server-app.ts');
    await mountServerApp(server);
  },
});
