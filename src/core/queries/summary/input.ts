import { InputError } from '../../model/errors.ts';
import type { Params } from '../../model/link.ts';
import type { RequestScope } from '../../model/request.ts';
import { FIT_PARAMETERS } from '../shared/parameters.ts';
import { parseRequestScope } from '../shared/parse-request.ts';
import type { ShapeCandidate } from '../shared/shape-fits.ts';

export interface SummaryInput {
  scope: RequestScope;
  watchedShapes: ShapeCandidate[];
}

const MAX_WATCHED_SHAPES = 12;
const SHAPE_KEYS = ['name', ...FIT_PARAMETERS.map(({ name }) => name)];
/** A comma separates pairs only before a key, so that a filter keeps its own commas. */
const PAIR_SEPARATOR = new RegExp(`,\\s*(?=(?:${SHAPE_KEYS.join('|')})\\s*(?::|,|$))`, 'i');

function parsePair(pair: string): [key: string, value: string] {
  const [rawKey = '', ...valueParts] = pair.split(':');
  const key = rawKey.trim().toLowerCase();
  if (SHAPE_KEYS.includes(key)) return [key, valueParts.join(':')];
  const remedy = 'write a shape as cpus:1,mem:8GiB,tenant:web';
  throw new InputError(`watch: cannot read "${pair.slice(0, 40)}"; ${remedy}.`, 'watch');
}

function parseWatchedShapes(text: string): ShapeCandidate[] {
  const shapes = text.split(';').filter((shape) => shape.trim());
  if (shapes.length > MAX_WATCHED_SHAPES) {
    throw new InputError(`watch: give at most ${MAX_WATCHED_SHAPES} shapes.`, 'watch');
  }
  return shapes.map((shape) => {
    const { name = null, ...params } = Object.fromEntries(shape.split(PAIR_SEPARATOR).map(parsePair));
    return { basis: 'watched', name, params };
  });
}

export const parseSummaryInput = (params: Params): SummaryInput => ({
  scope: parseRequestScope(params),
  watchedShapes: parseWatchedShapes(params.watch ?? ''),
});
