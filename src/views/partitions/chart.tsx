import { memo, type ReactNode, useId } from 'react';
import { Bar, BarChart, Tooltip, XAxis, YAxis } from 'recharts';
import { DetailList } from '../../components/details.tsx';
import { formatAmount, formatAmountParts, formatResourceName, UNKNOWN_TEXT } from '../../core/messages/format.ts';
import type { Terminology } from '../../core/messages/terminology.ts';
import { isSizeResource } from '../../core/model/amounts.ts';
import type { PartitionOverview } from '../../core/queries/partitions/overview.ts';
import { getResourceAmount } from '../../features/amount.tsx';
import { getChartHeight } from './chart-size.ts';

const TICK_STYLE = { fill: 'var(--color-faint)', fontSize: 12 };
const MAX_LABEL_LENGTH = 13;

interface PartitionChartProps {
  partitions: PartitionOverview['chartPartitions'];
  resource: string;
  terminology: Terminology;
}

/** Bars are percentages of each partition's total; on a shared scale a large partition would hide the others. */
export const PartitionChart = memo(function PartitionChart({
  partitions,
  resource,
  terminology,
}: PartitionChartProps): ReactNode {
  const stripePatternId = useId();
  const rows = partitions.map((partition) => {
    const getAmount = (figure: 'total' | 'allocated' | 'held' | 'idle' | 'pending'): number | null =>
      getResourceAmount(partition[figure], resource);
    const total = getAmount('total');
    const getPercentage = (amount: number | null): number =>
      amount && total !== null ? Math.max(1, Math.min(100, (amount / total) * 100)) : 0;
    return {
      label: partition.label,
      getAmount,
      allocated: getPercentage(getAmount('allocated')),
      held: getPercentage(getAmount('held')),
      idle: getPercentage(getAmount('idle')),
      pending: getPercentage(getAmount('pending')),
    };
  });
  const formatCompactAmount = (amount: number | null, rounding: 'up' | 'down'): string => {
    if (amount === null) return UNKNOWN_TEXT;
    const [number, unit] = formatAmountParts(resource, amount, terminology, rounding);
    return amount > 0 && isSizeResource(resource) ? `${number} ${unit}` : number;
  };
  const title = formatResourceName(resource, terminology);
  return (
    <figure className="min-w-0">
      <figcaption className="text-xs font-medium text-faint">{title}</figcaption>
      <BarChart
        responsive
        layout="vertical"
        data={rows}
        barGap={2}
        aria-label={`${title} of each partition`}
        className="w-full"
        style={{ height: getChartHeight(rows.length) }}
        margin={{ top: 4 }}
      >
        <defs>
          <pattern
            id={stripePatternId}
            width="6"
            height="6"
            patternUnits="userSpaceOnUse"
            patternTransform="rotate(45)"
          >
            <rect width="6" height="6" fill="var(--color-withheld)" />
            <rect width="2" height="6" fill="#fff" opacity="0.3" />
          </pattern>
        </defs>
        <XAxis
          type="number"
          domain={[0, 100]}
          allowDataOverflow
          ticks={[0, 50, 100]}
          unit="%"
          height={20}
          tick={TICK_STYLE}
          tickLine={false}
          axisLine={false}
        />
        <YAxis
          type="category"
          dataKey="label"
          width={100}
          interval={0}
          tickFormatter={(label: string) =>
            label.length > MAX_LABEL_LENGTH ? `…${label.slice(1 - MAX_LABEL_LENGTH)}` : label
          }
          tick={{ ...TICK_STYLE, fill: 'var(--color-ink)' }}
          tickLine={false}
          axisLine={false}
        />
        <YAxis
          yAxisId="figures"
          orientation="right"
          type="category"
          dataKey="label"
          width={118}
          interval={0}
          tickLine={false}
          axisLine={false}
          tick={({ x, y, index }) => {
            const row = rows[index];
            const pending = row?.getAmount('pending');
            return (
              <text x={x} y={y} {...TICK_STYLE}>
                <tspan x={x} dy={pending ? -2 : 1} fill="var(--color-soft)">
                  {row?.getAmount('total') === 0
                    ? 'no capacity'
                    : `${formatCompactAmount(row?.getAmount('idle') ?? null, 'down')} available`}
                </tspan>
                <tspan x={x} dy={13} fill="var(--color-withheld-ink)">
                  {pending ? `${formatCompactAmount(pending, 'up')} pending` : ''}
                </tspan>
              </text>
            );
          }}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={{ fill: 'var(--color-sunken)' }}
          content={({ payload }) => {
            const row: (typeof rows)[number] | undefined = payload[0]?.payload;
            const figures = [
              ['Total', 'total'],
              ['Allocated', 'allocated'],
              [terminology.reasons.held?.label ?? 'Held', 'held'],
              ['Available', 'idle'],
              ['Pending', 'pending'],
            ] as const;
            return (
              row && (
                <div className="floating w-64 px-3 py-2">
                  <p className="mb-1 truncate font-semibold">{row.label}</p>
                  <DetailList
                    fields={figures.map(([name, figure]) => ({
                      label: name,
                      value: formatAmount(resource, row.getAmount(figure), terminology),
                    }))}
                  />
                </div>
              )
            );
          }}
        />
        <Bar
          dataKey="allocated"
          stackId="total"
          barSize={14}
          fill="var(--color-allocated)"
          background={{ fill: 'var(--color-sunken)' }}
          isAnimationActive={false}
        />
        <Bar dataKey="held" stackId="total" barSize={14} fill={`url(#${stripePatternId})`} isAnimationActive={false} />
        <Bar dataKey="idle" stackId="total" barSize={14} fill="var(--color-idle)" isAnimationActive={false} />
        <Bar dataKey="pending" barSize={4} fill="var(--color-withheld)" isAnimationActive={false} />
      </BarChart>
    </figure>
  );
});
