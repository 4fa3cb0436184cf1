import { type ReactNode, useState } from 'react';
import { parseFilter } from '../../core/filter/parse.ts';
import { formatCount, formatNumber } from '../../core/messages/format.ts';
import { formatFilterTerm } from '../../core/model/filter-term.ts';
import type { OutageField } from '../../core/queries/what-if/outage-fields.ts';
import { useCluster, useView } from '../../data/views.ts';
import { useViewParams } from '../../features/navigation.tsx';
import { QueryBoundary } from '../../features/query-boundary.tsx';

const COLLAPSED_FIELD_COUNT = 2;
const COLLAPSED_VALUE_COUNT = 12;

/** Returns the values in `filter` if it is a single `field=…` term, or else an empty list. */
function listRemovedValues(filter: string, field: string): string[] {
  try {
    const [term, ...otherTerms] = parseFilter(filter);
    return term?.kind === 'compare' && term.operator === '=' && term.field === field && otherTerms.length === 0
      ? term.values
      : [];
  } catch {
    // The filter input reports the syntax error.
    return [];
  }
}

function FieldRow({ field, valueCount, values }: OutageField): ReactNode {
  const { terminology } = useCluster().summary;
  const { params, pushParams } = useViewParams();
  const [isExpanded, setIsExpanded] = useState(false);
  const removedValues = listRemovedValues(params.without ?? '', field);
  const visibleValues = values.filter(
    ({ value }, index) => isExpanded || index < COLLAPSED_VALUE_COUNT || removedValues.includes(value),
  );
  const toggleValue = (value: string): void => {
    const nextValues = removedValues.includes(value)
      ? removedValues.filter((removedValue) => removedValue !== value)
      : [...removedValues, value];
    pushParams({ without: nextValues.length > 0 ? formatFilterTerm(field, '=', ...nextValues) : undefined });
  };
  return (
    <div className="grid gap-x-3 py-1 sm:grid-cols-[5rem_1fr]">
      <dt title={field} className="truncate text-xs/7 text-faint">
        {field}
      </dt>
      <dd className="flex min-w-0 flex-wrap items-center gap-1.5">
        {visibleValues.map(({ value, label, nodeCount }) => (
          <button
            key={value}
            type="button"
            aria-label={`${field} ${label} ${formatCount(nodeCount, terminology.node)}`}
            aria-pressed={removedValues.includes(value)}
            onClick={() => toggleValue(value)}
            className="group flex h-7 max-w-full items-center gap-1.5 rounded-md border border-transparent bg-sunken px-2 text-[0.8125rem] hover:border-edge aria-pressed:border-dashed aria-pressed:border-link aria-pressed:bg-link-wash aria-pressed:text-link"
          >
            <span className="truncate font-medium group-aria-pressed:line-through">{label}</span>{' '}
            <span className="text-xs text-faint tabular-nums">{formatNumber(nodeCount)}</span>
          </button>
        ))}
        {values.length > COLLAPSED_VALUE_COUNT && (
          <button
            type="button"
            aria-expanded={isExpanded}
            className="link h-7 px-1 text-xs"
            onClick={() => setIsExpanded(!isExpanded)}
          >
            {isExpanded ? 'Fewer' : `${formatNumber(valueCount - visibleValues.length)} more`}
          </button>
        )}
        {isExpanded && valueCount > values.length && (
          <span className="text-xs text-faint">Type the others as a filter.</span>
        )}
      </dd>
    </div>
  );
}

/** Toggle buttons that add an attribute value, such as a rack or zone, to the `without` filter. */
export function OutagePicker(): ReactNode {
  const view = useView('outageFields', {});
  const { without = '' } = useViewParams().params;
  const [isExpanded, setIsExpanded] = useState(false);
  const collapsibleCount = (view.data?.length ?? 0) - COLLAPSED_FIELD_COUNT;
  if (view.error || view.data?.length === 0) return null;
  return (
    <section
      aria-label="Take out in a click"
      className="card flex flex-col items-start gap-x-4 px-4 py-2 sm:flex-row sm:items-end sm:px-5"
    >
      <div className="w-full min-w-0">
        <QueryBoundary view={view}>
          {(fields) => (
            <dl>
              {fields
                .filter(
                  ({ field }, index) =>
                    isExpanded || index < COLLAPSED_FIELD_COUNT || listRemovedValues(without, field).length > 0,
                )
                .map((outageField) => (
                  <FieldRow key={outageField.field} {...outageField} />
                ))}
            </dl>
          )}
        </QueryBoundary>
      </div>
      {collapsibleCount > 0 && (
        <button
          type="button"
          aria-expanded={isExpanded}
          className="link h-9 shrink-0 text-[0.8125rem]"
          onClick={() => setIsExpanded(!isExpanded)}
        >
          {isExpanded ? 'Fewer attributes' : 'More attributes'}
        </button>
      )}
    </section>
  );
}
