import type { ReactNode } from 'react';
import { formatAmountParts, type Rounding, UNKNOWN_TEXT } from '../core/messages/format.ts';
import type { Terminology } from '../core/messages/terminology.ts';
import type { Resources } from '../core/model/amounts.ts';
import { isSizeResource } from '../core/model/amounts.ts';
import { useCluster } from '../data/views.ts';

/** Returns null if the amount is unknown, and 0 if `resources` has no such key. */
export function getResourceAmount(resources: Resources | null | undefined, resource: string): number | null {
  if (!resources) return null;
  return Object.hasOwn(resources, resource) ? (resources[resource] ?? null) : 0;
}

/** Formats `part` as a percentage of `total`. Never rounds a positive part to 0%, or a partial one to 100%. */
export function formatShare(part: number, total: number): string {
  const percent = total > 0 ? (part / total) * 100 : 0;
  if (percent > 0 && percent < 1) return '<1%';
  return percent > 99 && percent < 100 ? '>99%' : `${Math.round(percent)}%`;
}

interface AmountProps {
  resources: Resources | null | undefined;
  resource: string;
  /** Use 'down' for free amounts and 'up' for shortfalls. */
  rounding?: Rounding;
  isUpperBound?: boolean;
  /** Replaces the text "unknown", for example with "not reported". */
  unknownText?: string;
  /** Omits the unit, for use under a heading that names it. A nonzero size always has its unit. */
  isUnitOmitted?: boolean;
}

/** The variant of `Amount` for use outside a `LoadedClusterContext`. */
export function StandaloneAmount({
  terminology,
  resources,
  resource,
  rounding,
  isUpperBound,
  unknownText,
  isUnitOmitted,
}: AmountProps & { terminology: Terminology }): ReactNode {
  const value = getResourceAmount(resources, resource);
  const secondaryClassName =
    'text-[max(0.55em,min(0.92em,0.8125rem))] leading-none font-normal tracking-normal text-faint';
  if (value === null) return <span className={secondaryClassName}>{unknownText ?? UNKNOWN_TEXT}</span>;
  const [numberText, unit] = formatAmountParts(resource, value, terminology, rounding);
  return (
    <span className="whitespace-nowrap tabular-nums">
      {isUpperBound && value > 0 && <span className={secondaryClassName}>up to </span>}
      {numberText}
      {!(isUnitOmitted && (value === 0 || !isSizeResource(resource))) && (
        <span className={secondaryClassName}> {unit}</span>
      )}
    </span>
  );
}

export const Amount = (props: AmountProps): ReactNode => (
  <StandaloneAmount terminology={useCluster().summary.terminology} {...props} />
);
