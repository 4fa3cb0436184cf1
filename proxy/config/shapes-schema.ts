import { z } from 'zod';
import { parseFilter } from '../../src/core/filter/parse.ts';
import type { NamedShape } from '../../src/core/model/capture.ts';
import type { Parameter } from '../../src/core/model/parameter.ts';
import { parseQuantity } from '../../src/core/model/quantity.ts';
import { FIT_PARAMETERS } from '../../src/core/queries/shared/parameters.ts';
import { parseRequester } from '../../src/core/queries/shared/parse-request.ts';
import {
  booleanSchema,
  checkUniqueNames,
  createListSchema,
  createParsedSchema,
  createSectionSchema,
  runOrAddIssue,
  scalarSchema,
} from './fields.ts';

/** Each shape costs one pass over the nodes per poll. */
const MAX_SHAPES = 20;

const QUANTITY_KEYS = ['cpus', 'mem', 'disk', 'gpus', 'ports'];
const RESOURCE_KEYS = [...QUANTITY_KEYS, 'port', 'resource'];
/** A shape's result is the maximum task count on the unmodified cluster. */
const EXCLUDED_PARAMETERS = ['count', 'without', 'add', 'like'];

/** Keeps the original text for the fit query. `validate` runs here so that an error has a line number. */
const createValidatedTextSchema = (validate: (input: string) => unknown): z.ZodType<string> =>
  createParsedSchema((input) => {
    validate(input);
    return input;
  });

function createParameterSchema({ name, valueName, isRepeatable }: Parameter): z.ZodType<string | undefined> {
  if (valueName === null) return booleanSchema.transform((isEnabled) => (isEnabled ? 'true' : undefined));
  if (isRepeatable) return createListSchema(scalarSchema).transform((items) => items.join(','));
  if (name === 'where') return createValidatedTextSchema(parseFilter);
  const resource = name.replace('executor-', '');
  return QUANTITY_KEYS.includes(resource)
    ? createValidatedTextSchema((input) => parseQuantity(resource, input, ''))
    : scalarSchema;
}

const parameterSchemas = Object.fromEntries(
  FIT_PARAMETERS.filter(({ name }) => !EXCLUDED_PARAMETERS.includes(name)).map((parameter) => [
    parameter.name,
    createParameterSchema(parameter).optional().describe(parameter.description),
  ]),
);

const shapeSchema: z.ZodType<NamedShape> = createSectionSchema({
  name: scalarSchema.regex(/^.{1,63}$/, 'write 1 to 63 characters'),
  ...parameterSchemas,
})
  .transform(({ name, ...input }, context) => {
    const emptyEntry = Object.entries<unknown>(input).find(
      ([key, value]) => QUANTITY_KEYS.includes(key) && value === undefined,
    );
    if (emptyEntry)
      context.addIssue({ code: 'custom', path: [emptyEntry[0]], message: 'it is empty; give an amount, or remove it' });
    const params = Object.fromEntries(
      Object.entries<string | undefined>(input).filter(([, value]) => value !== undefined),
    );
    runOrAddIssue(context, () => parseRequester(params));
    return { name, params };
  })
  .refine(({ params }) => RESOURCE_KEYS.some((key) => params[key]), 'it requests no resources; add cpus or mem');

export const shapesSchema: z.ZodType<NamedShape[]> = z
  .array(shapeSchema)
  .max(MAX_SHAPES, `list at most ${MAX_SHAPES} shapes`)
  .superRefine(checkUniqueNames)
  .meta({ id: 'shapes', description: 'Task shapes whose fit is monitored. The keys are the flags of "vacancy fit".' });
