/** Assigns each node to a shade: one entry of the node map's legend. */
import { capitalizeText } from '../../messages/format.ts';
import type { Formatter } from '../../messages/formatter.ts';
import type { AccountReason } from '../../model/account-reason.ts';
import { isZero } from '../../model/amounts.ts';
import { getOrCreate } from '../../model/lazy.ts';
import type { ClusterNode } from '../../model/node.ts';
import type { NodeEvaluator } from '../../simulation/node-evaluation.ts';
import { getCpuOrMemoryShare } from '../table/resource-columns.ts';
import type { Tone } from '../table/types.ts';

export const COLOURINGS = ['use', 'withheld', 'fit'] as const;
export type Colouring = (typeof COLOURINGS)[number];

export interface Shade {
  /** Follows the colouring in the `shade` parameter. */
  key: string;
  label: string;
  fill: Tone | 'idle';
  /** From 0 to 1. It distinguishes the shades that have the same `fill`. */
  opacity: number;
}

export type ShadeGetter = (node: ClusterNode) => Shade;

/** The account lines that withhold a node's idle resources regardless of the task. */
export const WITHHOLDING_REASONS: readonly AccountReason[] = [
  'unavailable',
  'hidden',
  'capability',
  'other-tenants',
  'held',
  'below-minimum',
];

const createShade = (key: string, label: string, fill: Shade['fill'], opacity = 1): Shade => ({
  key,
  label,
  fill,
  opacity,
});

const EXCLUDED = createShade('out', 'Out of service', 'broken');
const RETIRED = createShade('retired', 'Retired', 'allocated', 0.15);
const UNSCHEDULABLE = createShade('closed', 'Unschedulable', 'withheld');
const FULL = createShade('full', 'Full', 'allocated', 0.55);
const UNKNOWN_ALLOCATION = createShade('unknown', 'Unknown', 'allocated', 0.2);
const ALLOCATION_BUCKETS: readonly [exclusiveMaxShare: number, Shade][] = [
  [0.25, createShade('0', 'Under 25% allocated', 'idle')],
  [0.5, createShade('25', '25–50%', 'idle', 0.65)],
  [0.75, createShade('50', '50–75%', 'idle', 0.35)],
  [0.95, createShade('75', '75–95%', 'allocated', 0.5)],
  [Number.POSITIVE_INFINITY, createShade('95', '95% or more', 'allocated')],
];
const OFFERABLE = createShade('offerable', 'All idle is offerable', 'offerable');
const PARTLY_OFFERABLE = createShade('partly', 'Part is offerable', 'offerable', 0.5);
const FITS = createShade('fits', 'Fits', 'offerable');

/** From the most free capacity to the least. Null is the position of the shades of reasons and rejections. */
const LEGEND_ORDER: readonly (Shade | null)[] = [
  FITS,
  OFFERABLE,
  PARTLY_OFFERABLE,
  ...ALLOCATION_BUCKETS.map(([, shade]) => shade),
  null,
  FULL,
  UNSCHEDULABLE,
  UNKNOWN_ALLOCATION,
  EXCLUDED,
  RETIRED,
];

export const getLegendRank = (shade: Shade): number =>
  LEGEND_ORDER.indexOf(LEGEND_ORDER.includes(shade) ? shade : null);

function getAllocationShade(node: ClusterNode): Shade {
  if (node.availability === 'unschedulable') return UNSCHEDULABLE;
  const share = getCpuOrMemoryShare(node.allocated, node.total) ?? Number.NaN;
  return ALLOCATION_BUCKETS.find(([exclusiveMaxShare]) => share < exclusiveMaxShare)?.[1] ?? UNKNOWN_ALLOCATION;
}

function createWithheldShadeGetter({ evaluateNode }: NodeEvaluator, { terminology }: Formatter): ShadeGetter {
  return (node) => {
    const { accountReasons, offerable } = evaluateNode(node);
    const reason = WITHHOLDING_REASONS.find((candidate) => accountReasons.includes(candidate));
    if (!isZero(offerable)) return reason ? PARTLY_OFFERABLE : OFFERABLE;
    return reason ? createShade(reason, terminology.reasons[reason]?.label ?? reason, 'withheld') : FULL;
  };
}

function createFitShadeGetter({ evaluateNode }: NodeEvaluator, { formatLabel }: Formatter): ShadeGetter {
  const shadesByCode = new Map<string, Shade>();
  return (node) => {
    const evaluation = evaluateNode(node);
    if (evaluation.taskCount) return FITS;
    const { rejection } = evaluation;
    if (!rejection) return FULL;
    return getOrCreate(shadesByCode, rejection.code, () =>
      createShade(rejection.code, capitalizeText(formatLabel(rejection.message)), 'withheld'),
    );
  };
}

export function createShadeGetter(colouring: Colouring, evaluator: NodeEvaluator, formatter: Formatter): ShadeGetter {
  const getCountedNodeShade = {
    use: getAllocationShade,
    withheld: createWithheldShadeGetter(evaluator, formatter),
    fit: createFitShadeGetter(evaluator, formatter),
  }[colouring];
  return (node) => {
    if (node.availability !== 'excluded') return getCountedNodeShade(node);
    return node.isRetired ? RETIRED : EXCLUDED;
  };
}
