import { z } from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { COMMON_ERROR_KINDS, ERROR_KINDS, type ErrorKind } from '../../src/core/api/error-kinds.ts';
import { ROUTES, type Route } from '../../src/core/api/routes.ts';
import { fitSchema, reportSchema } from '../../src/core/api/schemas.ts';
import { snapshotSchema } from '../../src/core/api/snapshot-format.ts';
import type { Trend } from '../../src/core/api/status.ts';
import type { Parameter } from '../../src/core/model/parameter.ts';

const errorSchema = z.object({
  error: z.object({
    kind: z.enum(Object.keys(ERROR_KINDS)),
    message: z.string().describe('The cause and the remedy.'),
    field: z.string().optional().describe('The name of the invalid parameter, if the error is about one.'),
  }),
});

const resourcesSchema = reportSchema.shape.clusters.element.shape.total;

const trendSchema = z.object({
  stepMs: z.number(),
  points: z.array(
    z.object({
      at: z.number().describe('Epoch ms.'),
      total: resourcesSchema,
      allocated: resourcesSchema,
      offerable: resourcesSchema,
      pending: resourcesSchema,
    }),
  ),
}) satisfies z.ZodType<Trend>;

const SCHEMAS = {
  Report: reportSchema,
  Fit: fitSchema,
  Snapshot: snapshotSchema,
  Trend: trendSchema,
  Error: errorSchema,
};

const CLUSTER_NAME_PARAMETER = { name: 'name', in: 'path', required: true, schema: { type: 'string' } };

function buildComponentSchemas(): Record<string, object> {
  // With `io: 'input'`, objects allow additional properties, so that a field that is added later breaks no client.
  const json = JSON.stringify(z.toJSONSchema(z.object(SCHEMAS), { io: 'input' }));
  const { properties, $defs } = JSON.parse(json.replaceAll('#/$defs/', '#/components/schemas/'));
  return { ...properties, ...$defs };
}

const buildJsonResponse = (description: string, schemaName?: keyof typeof SCHEMAS): object => ({
  description,
  content: {
    'application/json': { schema: schemaName ? { $ref: `#/components/schemas/${schemaName}` } : { type: 'object' } },
  },
});

const buildTextResponse = (description: string): object => ({
  description,
  content: { 'text/plain': { schema: { type: 'string' } } },
});

/** By status. */
function buildErrorResponses(routeKinds: readonly ErrorKind[] = []): Record<string, object> {
  const kindsByStatus = Map.groupBy([...COMMON_ERROR_KINDS, ...routeKinds], (kind) => ERROR_KINDS[kind].status);
  return Object.fromEntries(
    [...kindsByStatus].map(([status, kinds]) => [
      status,
      buildJsonResponse(kinds.map((kind) => `${kind}: ${ERROR_KINDS[kind].description}`).join(' '), 'Error'),
    ]),
  );
}

function buildQueryParameter({ name, valueName, description, isRepeatable }: Parameter): object {
  const schema = { type: valueName === null ? 'boolean' : 'string' };
  return { name, in: 'query', description, schema: isRepeatable ? { type: 'array', items: schema } : schema };
}

const buildPathItem = (operationId: string, summary: string, responses: object, parameters: object[] = []): object => ({
  get: { operationId, summary, parameters, responses },
});

const buildRoutePathItem = (operationId: string, { path, summary, parameters, response, errorKinds }: Route): object =>
  buildPathItem(
    operationId,
    summary,
    {
      200: buildJsonResponse(response.description, response.schemaName),
      ...buildErrorResponses(['input', ...errorKinds]),
    },
    [...(path.includes('{name}') ? [CLUSTER_NAME_PARAMETER] : []), ...parameters.map(buildQueryParameter)],
  );

/** Describes the public HTTP interface, from the route table and the schemas that the server itself uses. */
export const buildOpenApiDocument = (): object => ({
  openapi: '3.1.0',
  info: {
    title: 'Vacancy',
    version: manifest.version,
    description: 'How much room is left on Apache Mesos and Hadoop YARN. What is unknown is null, never zero.',
    license: { name: 'Apache-2.0', identifier: 'Apache-2.0' },
  },
  // Relative to api/openapi.json, so that it is valid under any base path.
  servers: [{ url: '..' }],
  paths: {
    ...Object.fromEntries(
      Object.entries(ROUTES).map(([operationId, route]) => [
        `/api${route.path}`,
        buildRoutePathItem(operationId, route),
      ]),
    ),
    '/api/openapi.json': buildPathItem('openapi', 'This document', {
      200: buildJsonResponse('OpenAPI 3.1.'),
      ...buildErrorResponses(),
    }),
    '/metrics': buildPathItem('metrics', "The report's figures for Prometheus", {
      200: buildTextResponse('Names start with vacancy_.'),
      ...buildErrorResponses(),
    }),
    '/healthz': buildPathItem('health', 'Whether the server runs', { 200: buildTextResponse('It runs.') }),
    '/readyz': buildPathItem('readiness', 'Whether the server has figures to show', {
      200: buildTextResponse('At least one cluster has responded since the start.'),
      503: buildTextResponse('No cluster has responded yet.'),
    }),
  },
  security: [{}, { token: [] }],
  components: {
    schemas: buildComponentSchemas(),
    securitySchemes: {
      token: { type: 'http', scheme: 'bearer', description: 'Required if the server has an access token.' },
    },
  },
});
