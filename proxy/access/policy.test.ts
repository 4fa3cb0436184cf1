import { expect, test } from 'vitest';
import { parseFrameAncestor } from './policy.ts';

test('a frame ancestor must be an origin', () => {
  expect(parseFrameAncestor(' HTTPS://*.Example.com:3000/', '')).toBe('https://*.example.com:3000');
  expect(parseFrameAncestor('self', '')).toBe("'self'");
  for (const text of ['*', 'https:', 'https://*', 'example.com', 'https://a.com/page', 'https://a.com; script-src *']) {
    expect(() => parseFrameAncestor(text, '')).toThrow(/an origin/);
  }
});
