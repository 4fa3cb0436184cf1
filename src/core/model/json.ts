import { ResponseError } from './errors.ts';

export type JsonObject = Readonly<Record<string, unknown>>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});

export const asObjects = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.filter(isObject) : []);

export const asString = (value: unknown): string | null => (typeof value === 'string' ? value : null);

export const asStrings = (value: unknown): string[] =>
  Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];

export const asNumber = (value: unknown): number | null =>
  typeof value === 'number' && Number.isFinite(value) ? value : null;

/** The message never quotes the body, which may hold secrets. */
export function parseResponseJson(endpointName: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const firstCharacter = text.trimStart()[0];
    if (firstCharacter === '<') {
      throw new ResponseError(
        endpointName,
        'the response is an HTML or XML page, not JSON; check the address and the credentials',
      );
    }
    if (firstCharacter === '{' || firstCharacter === '[') {
      throw new ResponseError(
        endpointName,
        'the JSON is cut off or malformed; check any proxy in front of the scheduler',
      );
    }
    throw new ResponseError(
      endpointName,
      `the response is ${firstCharacter ? 'not JSON' : 'empty'}; check the address`,
    );
  }
}
