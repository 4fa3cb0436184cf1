/** Parses and validates YAML. No error message quotes the file's text, which may contain a pasted secret. */
import { type Document, type ErrorCode, isMap, isNode, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import type { z } from 'zod';
import { InputError } from '../../src/core/model/errors.ts';
import { normalizeKey } from './fields.ts';

interface ConfigIssue {
  path: PropertyKey[];
  message: string;
}

const MAX_REPORTED_ISSUES = 10;
const MAX_ALIAS_COUNT = 2000;

const INDENTATION_MESSAGE = 'the line is misplaced; indent it like its sibling keys, and put a space after the colon';
const SYNTAX_MESSAGES: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: 'YAML allows no tabs in indentation; use spaces',
  DUPLICATE_KEY: 'this key is given twice; remove one',
  MULTIPLE_DOCS: 'a second document starts here; remove the "---" and keep one',
  BAD_DQ_ESCAPE: 'a backslash within double quotes is an escape; use single quotes',
  BAD_INDENT: 'the indentation is invalid, or an earlier bracket is not closed; correct it',
  BLOCK_AS_IMPLICIT_KEY: `${INDENTATION_MESSAGE}; quote a value that has ": " in it`,
  MULTILINE_IMPLICIT_KEY: INDENTATION_MESSAGE,
  MISSING_CHAR: 'a quote, bracket, colon or "- " is missing here or above; add it, and check the indentation',
  BAD_ALIAS: 'a value that starts with "*" or "&" needs quotes; add them',
  TAG_RESOLVE_FAILED: 'a value that starts with "!" needs quotes; add them',
};

/** Throws InputError with every issue and its line number. */
export function parseConfigDocument<Data>(source: string, file: string, schema: z.ZodType<Data>): Data {
  const lineCounter = new LineCounter();
  const formatLocation = (offset: number): string => `${file}, line ${lineCounter.linePos(offset).line}`;
  const document = parseDocument(normalizeWhitespace(source), {
    schema: 'failsafe',
    customTags: ['null'],
    merge: true,
    prettyErrors: false,
    logLevel: 'error',
    lineCounter,
  });

  // An unknown tag is only a warning to YAML, but `where: !has:ssd` would lose its filter.
  const [syntaxError] = [...document.errors, ...document.warnings.filter(({ code }) => code in SYNTAX_MESSAGES)];
  if (syntaxError) {
    const remedy =
      SYNTAX_MESSAGES[syntaxError.code] ?? 'this is not valid YAML; check the indentation, and quote the value';
    throw new InputError(`${formatLocation(syntaxError.pos[0])}: ${remedy}.`);
  }
  visit(document, {
    Alias(_, alias) {
      if (alias.resolve(document)) return;
      throw new InputError(
        `${formatLocation(alias.range?.[0] ?? 0)}: no anchor above has this name; define it, or quote the value.`,
      );
    },
  });

  const result = schema.safeParse(convertToData(document, file), { error: formatIssue });
  if (result.success) return result.data;
  const messages = result.error.issues
    .flatMap((issue) => flattenIssue(issue, []))
    .map((issue) => ({ ...issue, offset: findSourceOffset(document, issue.path) }))
    .sort((a, b) => a.offset - b.offset)
    .map(({ offset, path, message }) => `${formatLocation(offset)}: ${formatKeyPath(path)}${message}.`);
  const lines = [...new Set(messages)];
  const overflowLines =
    lines.length > MAX_REPORTED_ISSUES ? [`${lines.length - MAX_REPORTED_ISSUES} more problems follow these.`] : [];
  throw new InputError([...lines.slice(0, MAX_REPORTED_ISSUES), ...overflowLines].join('\n'));
}

/** Text pasted from a wiki can contain no-break spaces, which YAML does not treat as whitespace. */
const normalizeWhitespace = (source: string): string => source.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');

function convertToData(document: Document, file: string): unknown {
  try {
    return document.toJS({ maxAliasCount: MAX_ALIAS_COUNT }) ?? {};
  } catch {
    throw new InputError(`${file}: its aliases expand too far, or "<<" merges what is not a map; write them out.`);
  }
}

const MESSAGES_BY_EXPECTED_TYPE: Record<string, string> = {
  object: 'write keys and values here, as "key: value"',
  array: 'write a list here, with "- " before each entry',
};

function formatIssue(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined || issue.input === null) return 'it is missing or empty; give it a value';
  const typeMessage = issue.code === 'invalid_type' ? MESSAGES_BY_EXPECTED_TYPE[issue.expected] : undefined;
  return (
    typeMessage ??
    (issue.code === 'invalid_type' ? 'write a single value here' : 'write it as docs/configuration.md shows')
  );
}

/** For a failed union, returns the issues of the branch whose type matches the input. */
function flattenIssue(issue: z.core.$ZodIssue, parentPath: PropertyKey[]): ConfigIssue[] {
  const path = [...parentPath, ...issue.path];
  const matchingBranch = issue.code === 'invalid_union' && issue.errors.find((branch) => !branch.some(isTypeMismatch));
  return matchingBranch
    ? matchingBranch.flatMap((inner) => flattenIssue(inner, path))
    : [{ path, message: issue.message }];
}

const isTypeMismatch = (issue: z.core.$ZodIssue): boolean =>
  issue.path.length === 0 &&
  (issue.code === 'invalid_type' ||
    (issue.code === 'invalid_union' && issue.errors.every((branch) => branch.some(isTypeMismatch))));

/** Returns the source offset of the longest prefix of `path` that exists in `document`. */
function findSourceOffset(document: Document, path: PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const segment of path) {
    const pairs = isMap(node) ? [...node.items].reverse() : [];
    const pair =
      pairs.find(({ key }) => String(key) === segment) ??
      pairs.find(({ key }) => normalizeKey(String(key)) === normalizeKey(String(segment)));
    const keyNode = isSeq(node) ? node.items[segment as number] : pair?.key;
    if (!isNode(keyNode)) break;
    offset = keyNode.range?.[0] ?? offset;
    node = pair ? pair.value : keyNode;
  }
  return offset;
}

/** Returns "auth.password: ". A key is truncated at a separator, because a secret may follow it: `{password:hunter2}`. */
function formatKeyPath(path: PropertyKey[]): string {
  const keys = path
    .filter((segment) => typeof segment === 'string')
    .map((key) => key.replace(/[:=\s].*/s, '…').slice(0, 30));
  const displayedKeys = keys.length > 1 && keys[0] === 'clusters' ? keys.slice(1) : keys;
  return displayedKeys.length > 0 ? `${displayedKeys.join('.')}: ` : '';
}
