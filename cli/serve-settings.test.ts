/** These tests only resolve settings; they open no socket. */
import { afterEach, expect, test, vi } from 'vitest';
import { resolveServeSettings } from './serve-settings.ts';

afterEach(() => vi.unstubAllEnvs());

const loadSettings = (options: object) => resolveServeSettings({ sources: [['snapshot', 'unread.json']], ...options });

test.each(['127.0.0.1:80', '127.8.9.1', '[::1]:80', '[::ffff:127.0.0.1]', 'LocalHost:80', ':80'])(
  '%s is loopback',
  async (listen) => {
    expect((await loadSettings({ listen })).access).toBeNull();
  },
);

test.each(['0.0.0.0:80', '0:80', '[::]:80', '192.0.2.1', '127.0.0.1.example.com', 'localhost.example.com'])(
  '%s needs a token or an explicit access mode',
  async (listen) => {
    await expect(loadSettings({ listen })).rejects.toThrow(
      /--access-token-file .* --access front-proxy or --access open/,
    );
    expect((await loadSettings({ listen, access: 'open' })).access).toBe('open');
    vi.stubEnv('VACANCY_ACCESS_TOKEN', 'a-token-of-twenty-two');
    expect((await loadSettings({ listen })).access).toEqual({ token: { env: 'VACANCY_ACCESS_TOKEN' } });
  },
);

test.each([
  ['', /unset or empty/],
  ['hunter2', /^(?!.*hunter2).*16 or more/],
  ['# the token of the walls', /no space/],
])('the token %j is rejected at startup, even on loopback', async (token, message) => {
  vi.stubEnv('VACANCY_ACCESS_TOKEN', token);
  await expect(loadSettings({})).rejects.toThrow(message);
});
