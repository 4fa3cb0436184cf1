import { createObjectFilter, isPrimitive, type ValueFilter } from '../../../model/allow-list.ts';
import { isObject, type JsonObject } from '../../../model/json.ts';
import { listCustomEntries } from './resources.ts';
import { parseList, parseNumber, parseRows } from './values.ts';

export const filterPrimitiveList: ValueFilter = (value) =>
  value === undefined ? undefined : parseList(value).filter(isPrimitive);

/** Creates a filter for `{ [key]: [...] }` that keeps the rows for which `isIncluded` is true. */
export const createRowsFilter =
  (key: string, filterRow: ValueFilter, isIncluded: (row: JsonObject) => boolean = () => true): ValueFilter =>
  (wrapper) => ({ [key]: parseRows(wrapper, key).filter(isIncluded).map(filterRow) });

const filterStandardFields = createObjectFilter('memory vCores virtualCores GPUs');
const filterCustomEntry = createObjectFilter('name value units');

/** Omits the `resourceInformations` entries that duplicate memory and vcores, which are most of a response's size. */
export const filterResource: ValueFilter = (value) => {
  if (!isObject(value)) return undefined;
  const custom = listCustomEntries(value).map(filterCustomEntry);
  const standardFields = filterStandardFields(value) as JsonObject;
  return custom.length === 0
    ? standardFields
    : { ...standardFields, resourceInformations: { resourceInformation: custom } };
};

/** Omits an all-zero Resource. Use it only for fields in which an absent Resource is parsed as zero. */
export const filterNonZeroResource: ValueFilter = (value) => {
  if (!isObject(value)) return undefined;
  const quantities = [
    value.memory,
    value.vCores,
    value.GPUs,
    ...listCustomEntries(value).map((custom) => custom.value),
  ];
  return quantities.some((quantity) => parseNumber(quantity)) ? filterResource(value) : undefined;
};
