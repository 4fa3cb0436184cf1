import type { ValueFilter } from '../../../model/allow-list.ts';
import { parseString } from './values.ts';

const SECRET_NAME_SOURCE = '(?:passw(?:or)?d|pwd|secret|token|credential|key|\\bsig(?:nature)?)s?';
/** A quoted string, whose closing quote truncation may have removed, or a single word. */
const SECRET_VALUE_SOURCE = String.raw`(?:"[^"]*"?|'[^']*'?|\S+)`;
const SECRET_PREFIX_SOURCE = [
  String.raw`${SECRET_NAME_SOURCE}['"]?\s{0,3}[=:]\s{0,3}`,
  String.raw`-${SECRET_NAME_SOURCE}\s{1,3}`,
  String.raw`(?:passw(?:or)?d['"]?|identified\s{1,3}by)\s{1,3}(?=['"])`,
].join('|');

const NAMED_SECRET_PATTERN = new RegExp(`(${SECRET_PREFIX_SOURCE})${SECRET_VALUE_SOURCE}`, 'gi');
/** Matches up to the last "@", because a password may contain "@" or "/". */
const URL_CREDENTIALS_PATTERN = /(:\/\/|jdbc:oracle:\w{1,10}:)\S{1,200}@/gi;

/** Creates a filter that masks credentials and truncates to `maxLength`. Job names can contain SQL and command lines. */
export const createFreeTextFilter =
  (maxLength: number): ValueFilter =>
  (value) =>
    parseString(value)
      ?.slice(0, maxLength + 200)
      .replace(URL_CREDENTIALS_PATTERN, '$1***@')
      .replace(NAMED_SECRET_PATTERN, '$1***')
      .slice(0, maxLength);
