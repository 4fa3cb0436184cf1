import { z } from 'zod';
import type { AuthSettings, TlsSettings } from '../upstream/credentials/settings.ts';
import { booleanSchema, createEnumSchema, createSectionSchema, scalarSchema, textSchema } from './fields.ts';
import type { Secret } from './secret.ts';

const SECRET_SYNTAX_MESSAGE = 'write {file: PATH} or {env: NAME}; a secret itself never goes in this file';

export const secretSchema: z.ZodType<Secret> = createSectionSchema(
  {
    file: textSchema.min(1, 'write a path').optional(),
    env: textSchema.regex(/^[A-Za-z_]\w*$/, 'write the name of a variable, with no "$"').optional(),
  },
  SECRET_SYNTAX_MESSAGE,
)
  .refine(({ file, env }) => (file === undefined) !== (env === undefined), SECRET_SYNTAX_MESSAGE)
  .transform(({ file, env }) => (file === undefined ? { env: env as string } : { file }))
  .meta({
    id: 'secret',
    description: 'The location of the secret: a file, which is reread at each use, or an environment variable.',
  });

const pemSchema = z.union([
  secretSchema,
  textSchema
    .regex(/^[^\n]+$/, 'write the path of a PEM file, not its content')
    .refine((path) => !path.includes('-----BEGIN'), 'write the path of a PEM file, not its content')
    .transform((file) => ({ file })),
]);

export const tlsSchema: z.ZodType<TlsSettings> = createSectionSchema({
  ca: pemSchema.optional().describe('Trusted instead of the public CAs.'),
  cert: pemSchema.optional().describe('A client certificate.'),
  key: pemSchema.optional().describe("The client certificate's key."),
  passphrase: secretSchema.optional(),
  verify: booleanSchema
    .optional()
    .describe('Default: true. With false, anyone on the network can impersonate the cluster.'),
})
  .refine(({ cert, key }) => !cert === !key, 'give both cert and key; they may name the same file')
  .transform((input) => ({ ...input, verify: input.verify ?? true }))
  .meta({ id: 'tls' });

const REQUIRED_KEYS_BY_TYPE = {
  basic: ['user', 'password'],
  bearer: ['token'],
  dcos: ['token'],
  simple: ['user'],
  kerberos: [],
} satisfies Record<AuthSettings['type'], string[]>;

const authTypeSchema = createEnumSchema(Object.keys(REQUIRED_KEYS_BY_TYPE) as AuthSettings['type'][]);

const authObjectSchema = createSectionSchema({
  type: authTypeSchema,
  user: scalarSchema.optional().describe("For basic, and for simple, which sends it as YARN's user.name."),
  password: secretSchema.optional(),
  token: secretSchema.optional(),
  service: textSchema.optional().describe("For kerberos: the first part of the server's principal. Default: HTTP."),
});

export const authSchema: z.ZodType<AuthSettings> = z
  .union([
    authObjectSchema,
    authTypeSchema.transform((authType): z.output<typeof authObjectSchema> => ({ type: authType })),
  ])
  .transform((input, context) => {
    const requiredKeys: string[] = REQUIRED_KEYS_BY_TYPE[input.type];
    for (const key of ['user', 'password', 'token', 'service'] as const) {
      const addIssue = (message: string): void => context.addIssue({ code: 'custom', path: [key], message });
      const isUsed = requiredKeys.includes(key) || (key === 'service' && input.type === 'kerberos');
      if (requiredKeys.includes(key) && !input[key]) addIssue(`${input.type} needs it; add it`);
      if (!isUsed && input[key] !== undefined) addIssue(`${input.type} does not use it; remove it or change the type`);
    }
    return (input.type === 'kerberos' ? { ...input, service: input.service ?? 'HTTP' } : input) as AuthSettings;
  })
  .meta({ id: 'auth' });
