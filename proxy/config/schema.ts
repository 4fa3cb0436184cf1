/** The configuration file, version 1. A key has the same meaning as the command-line flag of that name. */
import { z } from 'zod';
import { parseFrameAncestor, UNAUTHENTICATED_MODES } from '../access/policy.ts';
import { LOG_LEVELS, parseBasePath, parseDuration, parseListen, parseMaxResponseBytes } from '../settings.ts';
import { authSchema, secretSchema, tlsSchema } from './credentials-schema.ts';
import {
  checkUniqueNames,
  createEnumSchema,
  createListSchema,
  createParsedSchema,
  createSectionSchema,
  scalarSchema,
  textSchema,
} from './fields.ts';
import { shapesSchema } from './shapes-schema.ts';

export const CONFIG_VERSION = 1;

const MAX_CLUSTERS = 200;
const MAX_METRIC_ROWS = 10_000;

const requestLimitSchemas = {
  timeout: createParsedSchema(parseDuration)
    .optional()
    .describe('The timeout of each request to a cluster. Default: 30s.'),
  'max-answer': createParsedSchema(parseMaxResponseBytes)
    .optional()
    .describe('The maximum size of a decompressed response. Default: 256MiB.'),
};

const addressesSchema = createListSchema(textSchema)
  .refine((addresses) => addresses.length > 0, 'give at least one address')
  // Checks the whole list, because a comma splits a password, and an item's error would quote its first part.
  .refine(
    (addresses) => !addresses.join().includes('@'),
    'a password never goes in this file; use auth with type basic',
  );

const marathonSchema = z.union([
  addressesSchema.transform((url) => ({ url, auth: undefined, tls: undefined })),
  createSectionSchema({ url: addressesSchema, auth: authSchema.optional(), tls: tlsSchema.optional() }),
]);

const clusterSchema = createSectionSchema({
  name: scalarSchema
    .regex(
      /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_. -]{0,62}$/u,
      'write up to 63 letters, digits, spaces and "-_.", starting with a letter or a digit',
    )
    // Other validators lack the Unicode classes.
    .meta({ pattern: undefined, description: 'As it appears in links and metrics.' }),
  mesos: addressesSchema.optional().describe('The address of every master.'),
  yarn: addressesSchema.optional().describe('The address of every ResourceManager.'),
  'hadoop-conf': textSchema.optional().describe('A directory whose yarn-site.xml names the ResourceManagers.'),
  snapshot: textSchema.optional().describe('A file from "vacancy capture".'),
  marathon: marathonSchema.optional().describe('For pending demand on Mesos.'),
  auth: authSchema.optional(),
  tls: tlsSchema.optional(),
  shapes: shapesSchema.optional(),
  ...requestLimitSchemas,
});

const rowCountSchema = scalarSchema
  .refine(
    (input) => /^\d+$/.test(input) && Number(input) <= MAX_METRIC_ROWS,
    `write a whole number up to ${MAX_METRIC_ROWS}`,
  )
  .transform(Number);

export const configSchema = createSectionSchema({
  version: scalarSchema.meta({
    enum: [CONFIG_VERSION, String(CONFIG_VERSION)],
    description: 'The version of the file format.',
  }),
  listen: createParsedSchema(parseListen).optional().describe('HOST:PORT. Default: 127.0.0.1:8710.'),
  'base-path': createParsedSchema(parseBasePath).optional().describe('A prefix to serve under, such as /vacancy.'),
  refresh: createParsedSchema(parseDuration).optional().describe('How often each cluster is polled. Default: 10s.'),
  'log-level': createEnumSchema(LOG_LEVELS).optional(),
  access: z
    .union([createSectionSchema({ token: secretSchema }), createEnumSchema(UNAUTHENTICATED_MODES)])
    .optional()
    .describe('The access mode. Required to listen on a non-loopback address.'),
  'allow-host': createListSchema(textSchema).optional().describe('The names by which browsers reach this server.'),
  'frame-ancestors': createListSchema(createParsedSchema(parseFrameAncestor))
    .optional()
    .describe('The origins that may frame the pages.'),
  kerberos: createSectionSchema({
    keytab: textSchema.optional().describe("Without one, the account's ticket cache is used."),
    principal: textSchema.optional().describe('Default: the first in the keytab or the cache.'),
  }).optional(),
  metrics: createSectionSchema({ tenants: rowCountSchema.optional(), partitions: rowCountSchema.optional() })
    .optional()
    .describe(
      'The maximum number of tenants and partitions of each cluster that /metrics lists. Default: 200 of each.',
    ),
  ...requestLimitSchemas,
  shapes: shapesSchema.optional(),
  clusters: z
    .array(clusterSchema)
    .min(1, 'list at least one cluster')
    .max(MAX_CLUSTERS, `one server reads at most ${MAX_CLUSTERS} clusters; split the file`)
    .superRefine(checkUniqueNames),
});

export type ConfigFile = z.output<typeof configSchema>;
export type ConfigCluster = ConfigFile['clusters'][number];

export const buildConfigJsonSchema = (): object => ({
  title: 'Vacancy configuration',
  ...z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' }),
});
