import { getHeldByPartition } from '../../evaluation/account.ts';
import { uncapitalizeText } from '../../messages/format.ts';
import type { FormattedDetail } from '../../messages/formatter.ts';
import type { Resources } from '../../model/amounts.ts';
import { type AmountField, formatAttributeField, formatFilterTerm } from '../../model/filter-term.ts';
import type { ClusterNode, ReservedResource } from '../../model/node.ts';
import type { Query } from '../query.ts';
import { getNodeTone } from '../shared/node-tone.ts';
import type { Tone } from '../table/types.ts';
import { getHeldAmounts } from './aggregation.ts';
import { findNode } from './find-node.ts';
import { type NodeRequest, parseNodeRequest } from './input.ts';
import { getRequestEvaluator } from './selection.ts';
import { WITHHOLDING_REASONS } from './shades.ts';

interface ReservedResourceDetail extends Pick<ReservedResource, 'kind' | 'tenant'> {
  total: Resources;
  idle: Resources;
  details: FormattedDetail[];
}

export interface NodeDetail
  extends Pick<ClusterNode, 'id' | 'host' | 'state' | 'availability' | 'partition' | 'maintenance'>,
    Record<Exclude<AmountField, 'held'>, Resources> {
  /** Null is unknown. */
  held: Resources | null;
  tone: Tone | null;
  statusMessage: string | null;
  /** How many of the requested tasks fit; null if the request has no task. */
  taskCount: number | null;
  /** A clause that says why no task fits. */
  rejectionText: string | null;
  /** A phrase for each account line that withholds some of its idle resources. */
  withheldTexts: string[];
  /** `term` selects the nodes that have the same first value. */
  attributes: { name: string; values: readonly string[]; term: string }[];
  details: FormattedDetail[];
  reservedResources: ReservedResourceDetail[];
  nativeUiUrl: string | null;
}

/** The result is null if the scheduler does not list the node. */
export const nodeDetail: Query<{ idOrHost: string; request: NodeRequest }, NodeDetail | null> = {
  parseInput: (params, cluster) => ({ idOrHost: params.id ?? '', request: parseNodeRequest(params, cluster) }),
  run({ cluster, context, formatter }, { idOrHost, request }) {
    const node = findNode(cluster, idOrHost);
    if (!node) return null;
    const { id, host, state, availability, partition, maintenance, statusMessage } = node;
    const evaluator = getRequestEvaluator(context, request);
    const { offerable, accountReasons, taskCount, rejection } = evaluator.evaluateNode(node);
    const { details, reservedResources, nativeUiUrl } = cluster.getNodeDetails(node);
    const { resourceNames } = cluster;
    return {
      id,
      host,
      state,
      availability,
      partition,
      maintenance,
      total: resourceNames.toResources(node.total),
      allocated: resourceNames.toResources(node.allocated),
      held: resourceNames.toResources(getHeldAmounts(node, getHeldByPartition(cluster))),
      idle: resourceNames.toResources(node.idle),
      offerable: resourceNames.toResources(offerable),
      tone: getNodeTone(node) ?? null,
      statusMessage: statusMessage && formatter.formatLabel(statusMessage),
      taskCount,
      rejectionText: rejection && formatter.formatLabel(rejection.message),
      withheldTexts: WITHHOLDING_REASONS.filter((reason) => accountReasons.includes(reason)).map((reason) =>
        uncapitalizeText(formatter.terminology.reasons[reason]?.label ?? reason),
      ),
      attributes: [...node.attributes].map(([name, values]) => ({
        name,
        values,
        term: formatFilterTerm(formatAttributeField(name), '=', values[0] ?? ''),
      })),
      details: formatter.formatDetails(details),
      reservedResources: reservedResources.map((reserved) => ({
        kind: reserved.kind,
        tenant: reserved.tenant,
        total: resourceNames.toResources(reserved.total),
        idle: resourceNames.toResources(reserved.idle),
        details: formatter.formatDetails(reserved.details),
      })),
      nativeUiUrl,
    };
  },
};
