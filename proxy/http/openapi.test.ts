import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ERROR_KINDS } from '../../src/core/api/error-kinds.ts';
import { buildOpenApiDocument } from './openapi.ts';

const MANUAL = readFileSync('docs/cli-and-api.md', 'utf8');
const document = buildOpenApiDocument();

test("has exactly the paths of the manual's table", () => {
  const documentedPaths = [...MANUAL.matchAll(/^\| `(\/[^`]*)` \|/gm)].map(([, path]) =>
    path.replace('NAME', '{name}'),
  );
  expect(Object.keys(document.paths).sort()).toEqual(documentedPaths.sort());
});

test("has exactly the error kinds of the manual's table, each under its status", () => {
  const documentedErrors = [...MANUAL.matchAll(/^\| ([45]\d\d) \| (`[^|]*`) \|/gm)].flatMap(([, status, kinds]) =>
    kinds.match(/[\w-]+/g).map((kind) => [kind, Number(status)]),
  );
  expect(
    Object.entries(ERROR_KINDS)
      .map(([kind, { status }]) => [kind, status])
      .sort(),
  ).toEqual(documentedErrors.sort());
  const { responses } = document.paths['/api/clusters/{name}/fit'].get;
  for (const [kind, status] of documentedErrors) expect(responses[status].description).toContain(`${kind}: `);
});

test('equals docs/openapi.json, which "npm run openapi" rewrites', () => {
  expect(JSON.parse(readFileSync('docs/openapi.json', 'utf8'))).toEqual(document);
});
