/** The typed inputs that the node queries share. */
import { ACCOUNT_REASONS, type AccountReason } from '../../model/account-reason.ts';
import type { Cluster } from '../../model/cluster.ts';
import { InputError } from '../../model/errors.ts';
import type { Params } from '../../model/link.ts';
import { formatList } from '../../model/list.ts';
import type { RequestScope, TaskRequest } from '../../model/request.ts';
import { isRejectionCode, REJECTION_CODE_FORMS } from '../../simulation/rejections.ts';
import { parseRequestScope, parseTask } from '../shared/parse-request.ts';
import { getListFilterParameter, type ListFilterParameter } from './links.ts';
import { COLOURINGS, type Colouring } from './shades.ts';

/** The request for which each node is evaluated. */
export interface NodeRequest extends RequestScope {
  task: TaskRequest | null;
}

/** A node is listed if it meets every criterion. Null is no criterion. */
export interface NodeCriteria {
  request: NodeRequest;
  listFilter: { parameter: ListFilterParameter; text: string };
  accountReason: AccountReason | null;
  /** A `NodeRejection.code`. */
  rejectionCode: string | null;
  shade: { colouring: Colouring; key: string } | null;
}

export const parseNodeRequest = (params: Params, cluster: Cluster): NodeRequest => ({
  ...parseRequestScope(params),
  task: parseTask(params, cluster),
});

/** `name` is the parameter that holds `text`. */
export function parseColouring(name: string, text: string): Colouring {
  const colouring = COLOURINGS.find((candidate) => candidate === text.toLowerCase());
  if (!colouring) throw new InputError(`${name}: choose one of ${COLOURINGS.join(', ')}.`, name);
  return colouring;
}

function parseAccountLine(text: string): AccountReason {
  const reason = ACCOUNT_REASONS.find((candidate) => candidate === text.toLowerCase());
  if (reason) return reason;
  throw new InputError(
    `line: the account has the lines ${formatList(ACCOUNT_REASONS, ACCOUNT_REASONS.length)}.`,
    'line',
  );
}

/** The error does not repeat `text`, so that a link cannot put its own sentence on the page. */
function parseRejectionCode(text: string): string {
  if (isRejectionCode(text)) return text;
  const codes = formatList(REJECTION_CODE_FORMS, REJECTION_CODE_FORMS.length);
  throw new InputError(`stop: the value is not a known code; the codes are ${codes}.`, 'stop');
}

/** `text` has the form "colouring:key". The key may contain colons. */
function parseShade(text: string): NodeCriteria['shade'] {
  const [colouring = '', ...keyParts] = text.split(':');
  return { colouring: parseColouring('shade', colouring), key: keyParts.join(':') };
}

export function parseNodeCriteria(params: Params, cluster: Cluster): NodeCriteria {
  const request = parseNodeRequest(params, cluster);
  const parameter = getListFilterParameter(params);
  // Without a task, `where` only filters the list, so that all its values share one cached evaluation.
  const isRequestFiltered = parameter === 'among' || request.task !== null;
  return {
    request: isRequestFiltered ? request : { ...request, filter: '' },
    listFilter: { parameter, text: params[parameter] ?? '' },
    accountReason: params.line ? parseAccountLine(params.line) : null,
    rejectionCode: params.stop ? parseRejectionCode(params.stop) : null,
    shade: params.shade ? parseShade(params.shade) : null,
  };
}

export const getRequestKey = ({ requester, filter, task }: NodeRequest): string =>
  JSON.stringify([
    { ...requester, options: [...requester.options] },
    filter,
    task && { ...task, resourceNames: task.resourceNames.all },
  ]);

export const getCriteriaKey = ({ request, ...criteria }: NodeCriteria): string =>
  getRequestKey(request) + JSON.stringify(criteria);
