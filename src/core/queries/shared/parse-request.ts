import { ADAPTER_PARAMETERS } from '../../adapters/request-parameters.ts';
import { getTerminology } from '../../messages/formatter.ts';
import {
  addAmountAt,
  addAmounts,
  createZeroAmounts,
  isZero,
  ResourceNames,
  toFixedPoint,
} from '../../model/amounts.ts';
import type { Cluster } from '../../model/cluster.ts';
import { InputError } from '../../model/errors.ts';
import type { Params } from '../../model/link.ts';
import { parseQuantity } from '../../model/quantity.ts';
import type {
  ChangeRequest,
  FitRequest,
  Requester,
  RequestScope,
  SpreadConstraint,
  TaskRequest,
} from '../../model/request.ts';
import { MAX_ADDED_NODES } from '../../simulation/simulate-changes.ts';
import { parseInteger, parseList, parseSwitch, trimValue } from './parse-values.ts';

const MAX_TASK_COUNT = 10_000_000;
const MAX_PORT = 65_535;
const STANDARD_RESOURCES = ['cpus', 'mem', 'disk', 'gpus'];

function parseOptions(params: Params): Set<string> {
  const options = new Set<string>();
  for (const parameter of ADAPTER_PARAMETERS) {
    if (parameter.target !== 'option') continue;
    const { name, conflictsWith, impliedByResource: resource } = parameter;
    const isImplied = resource !== undefined && parseQuantity(resource, trimValue(params[resource]) ?? '0') > 0;
    if (!(params[name] === undefined ? isImplied : parseSwitch(params, name))) continue;
    if (conflictsWith !== undefined && parseSwitch(params, conflictsWith)) {
      throw new InputError(`${name} and ${conflictsWith} rule each other out; give only one.`);
    }
    options.add(name);
  }
  return options;
}

export function parseRequester(params: Params): Requester {
  const tenants = new Set([params.tenant, params.role, params.queue].flatMap((name) => trimValue(name) ?? []));
  if (tenants.size > 1) throw new InputError('tenant, role and queue are three names for one thing; give only one.');
  return {
    tenant: [...tenants][0] ?? null,
    partition: params.partition?.trim().replace(/^(\(default\)|<default_partition>)$/i, '') ?? null,
    user: trimValue(params.user),
    options: parseOptions(params),
  };
}

export const parseRequestScope = (params: Params): RequestScope => ({
  requester: parseRequester(params),
  filter: params.where ?? '',
});

function parseSpread(text: string): SpreadConstraint {
  const [, field = text, maxCount = '1'] = /^(.+)[:=]([^:=]+)$/.exec(text) ?? [];
  return { field: field.trim(), maxCount: parseInteger('spread', maxCount, 1, MAX_TASK_COUNT) };
}

/** Returns null if the parameters request no resource. */
export function parseTask(params: Params, cluster: Cluster): TaskRequest | null {
  const resourceNames = new ResourceNames(cluster.resourceNames.all);
  const [amounts, overhead] = [createZeroAmounts(), createZeroAmounts()];
  const addResource = (
    sum: number[],
    resource: string,
    text: string | undefined,
    field: string,
    label = field,
  ): void => {
    const value = parseQuantity(resource, trimValue(text) ?? '0', field, label);
    if (value > 0 && toFixedPoint(value) === 0) throw new InputError(`${label}: the smallest amount is 0.001.`, field);
    if (resource === 'gpus' && !Number.isInteger(value)) throw new InputError(`${label}: GPUs come whole.`, field);
    if (value > 0) addAmountAt(sum, resourceNames.register(resource), toFixedPoint(value));
  };
  for (const resource of STANDARD_RESOURCES) addResource(amounts, resource, params[resource], resource);
  for (const item of parseList(params, 'resource')) {
    const [, name, amount] = /^([^=]+)=(.+)$/.exec(item) ?? [];
    if (!name) throw new InputError(`resource: write NAME=AMOUNT, not "${item.slice(0, 40)}".`, 'resource');
    addResource(amounts, name.trim(), amount, 'resource', `resource ${name.trim().slice(0, 40)}`);
  }

  let ports = 0;
  const fixedPorts = new Set<number>();
  for (const parameter of ADAPTER_PARAMETERS) {
    const { name, target } = parameter;
    if (target === 'overhead') addResource(overhead, parameter.resource, params[name], name);
    if (target === 'ports') ports += parseInteger(name, trimValue(params[name]) ?? '0', 0, MAX_PORT);
    if (target !== 'fixedPorts') continue;
    for (const port of parseList(params, name)) fixedPorts.add(parseInteger(name, port, 1, MAX_PORT));
  }
  const hasPorts = ports + fixedPorts.size > 0;
  if (hasPorts && !cluster.features.hasPorts) {
    throw new InputError(`${getTerminology(cluster).scheduler} does not allocate ports; omit them.`);
  }

  const shape = { amounts: addAmounts(amounts, overhead), ports, fixedPorts: [...fixedPorts] };
  if (isZero(shape.amounts) && !hasPorts) return null;
  return {
    shape,
    overhead,
    count: parseInteger('count', trimValue(params.count) ?? '1', 1, MAX_TASK_COUNT),
    spreads: parseList(params, 'spread').map(parseSpread),
    resourceNames,
  };
}

export function parseFitRequest(params: Params, cluster: Cluster): FitRequest {
  const task = parseTask(params, cluster);
  if (task) return { ...parseRequestScope(params), task };
  const [noun] = getTerminology(cluster).task;
  throw new InputError(`The ${noun} asks for nothing; give it a size, such as cpus 1 and mem 8GiB.`);
}

export const parseChangeRequest = (params: Params): ChangeRequest => ({
  removeFilter: trimValue(params.without) ?? '',
  addCount: parseInteger('add', trimValue(params.add) ?? '0', 0, MAX_ADDED_NODES),
  templateFilter: params.like ?? '',
});
