/** Schemas for the file's value types. Every scalar is parsed as a string, so that `no` and `007` are preserved. */
import { z } from 'zod';
import { InputError } from '../../src/core/model/errors.ts';
import { formatList } from '../../src/core/model/list.ts';

/** `base-path`, `basePath` and `BASE_PATH` are equivalent. */
export const normalizeKey = (key: string): string => key.toLowerCase().replace(/[-_\s]/g, '');

export const textSchema = z.string().trim();

/** The JSON Schema also allows numbers, because editors parse YAML scalars with types. */
export const scalarSchema = textSchema.meta({ type: ['string', 'number'] });

export const booleanSchema = z
  .stringbool({ truthy: ['true', 'yes', 'on', '1'], falsy: ['false', 'no', 'off', '0'], error: 'write true or false' })
  .meta({ type: ['boolean', 'string'] });

export const createEnumSchema = <const Option extends string>(options: readonly Option[]): z.ZodType<Option> =>
  z.preprocess(
    (input) =>
      options.find((option) => typeof input === 'string' && normalizeKey(input) === normalizeKey(option)) ?? input,
    z.enum(options, `write ${options.join(' or ')}`),
  );

/** `parse` is the parser of the command-line flag with the same name. */
export const createParsedSchema = <Value>(parse: (text: string, label: string) => Value): z.ZodType<Value> =>
  scalarSchema.transform((input, context) => runOrAddIssue(context, () => parse(input, '')));

/** Runs `parse`, and converts an InputError to an issue at `path`, relative to the current value. */
export function runOrAddIssue<Value>(context: z.RefinementCtx, parse: () => Value, path: PropertyKey[] = []): Value {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    context.addIssue({ code: 'custom', path, message: error.message.replace(/^: |\.$/g, '') });
    return z.NEVER;
  }
}

/** Accepts a YAML sequence or a comma-separated string. */
export const createListSchema = <Item>(itemSchema: z.ZodType<Item>): z.ZodType<Item[]> =>
  z.union(
    [
      z.array(itemSchema),
      scalarSchema.transform((input): unknown => input.split(/[,\s]+/).filter(Boolean)).pipe(z.array(itemSchema)),
    ],
    'write one value or a list of them',
  );

/** Accepts a YAML mapping. Unknown keys are rejected, because a misspelled key would otherwise be silently ignored. */
export function createSectionSchema<Shape extends z.ZodRawShape>(
  shape: Shape,
  typeErrorMessage?: string,
): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const keys = Object.keys(shape);
  const keysByNormalizedKey = new Map(keys.map((key) => [normalizeKey(key), key]));
  const canonicalizeKeys = (input: unknown, context: z.RefinementCtx): unknown => {
    if (typeof input !== 'object' || input === null || Array.isArray(input)) return input;
    const result: Record<string, unknown> = {};
    for (const [inputKey, value] of Object.entries(input)) {
      const key = keysByNormalizedKey.get(normalizeKey(inputKey));
      const addIssue = (message: string): void => context.addIssue({ code: 'custom', path: [inputKey], message });
      if (!key) addIssue(`there is no such key here; check its indentation, or use one of ${formatList(keys, 40)}`);
      else if (key in result) addIssue('it is given twice; remove one');
      else result[key] = value ?? undefined;
    }
    return result;
  };
  return z.preprocess(canonicalizeKeys, z.strictObject(shape, typeErrorMessage)) as z.ZodType<
    z.output<z.ZodObject<Shape>>
  >;
}

export function checkUniqueNames(items: { name: string }[], context: z.RefinementCtx): void {
  items.forEach(({ name }, index) => {
    if (items.findIndex((other) => other.name === name) === index) return;
    context.addIssue({ code: 'custom', path: [index, 'name'], message: 'an earlier entry has this name; rename one' });
  });
}
