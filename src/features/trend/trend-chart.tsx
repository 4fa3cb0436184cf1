import { memo, type ReactNode } from 'react';
import { Area, AreaChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import type { TrendPoint } from '../../core/api/status.ts';
import { formatAmount, formatNumber, formatResourceName } from '../../core/messages/format.ts';
import type { PluralForms } from '../../core/messages/terminology.ts';
import { isSizeResource } from '../../core/model/amounts.ts';
import { getResourceAmount } from '../amount.tsx';
import { formatTimeOfDay, SERIES } from './series.ts';

const TOOLTIP_TIME_FORMAT = new Intl.DateTimeFormat('en-GB', {
  weekday: 'short',
  hour: '2-digit',
  minute: '2-digit',
  timeZoneName: 'short',
});
const TICK_STYLE = { fill: 'var(--color-faint)', fontSize: 12 };
const TICK_INTERVALS_MINUTES = [1, 2, 5, 10, 15, 30, 60, 120, 240, 360];

/** Returns about five ticks between `startMs` and `endMs`, aligned to round local times. */
function listTimeTicks(startMs: number, endMs: number): number[] {
  const intervalMs =
    (TICK_INTERVALS_MINUTES.find((minutes) => (endMs - startMs) / (minutes * 60_000) <= 6) ?? 360) * 60_000;
  const timeZoneOffsetMs = new Date(startMs).getTimezoneOffset() * 60_000;
  const firstTickMs = Math.ceil((startMs - timeZoneOffsetMs) / intervalMs) * intervalMs + timeZoneOffsetMs;
  return Array.from(
    { length: Math.floor((endMs - firstTickMs) / intervalMs) + 1 },
    (_, index) => firstTickMs + index * intervalMs,
  );
}

interface TrendChartProps {
  points: readonly TrendPoint[];
  resource: string;
  /** Primitive props, so that `memo` skips the render when a refresh leaves `points` unchanged. */
  cpuSingular: string;
  cpuPlural: string;
}

export const TrendChart = memo(function TrendChart({
  points,
  resource,
  cpuSingular,
  cpuPlural,
}: TrendChartProps): ReactNode {
  const terminology = { cpu: [cpuSingular, cpuPlural] as PluralForms };
  const maxAmount = Math.max(
    ...points.flatMap((point) => SERIES.map(({ key }) => getResourceAmount(point[key], resource) ?? 0)),
  );
  const [unit, scale] = !isSizeResource(resource)
    ? ['', 1]
    : maxAmount >= 1e7
      ? [' in TiB', 1024 ** 2]
      : [' in GiB', 1024];
  const rows = points.map((point) => {
    const values = SERIES.map(({ key }) => getResourceAmount(point[key], resource)).map(
      (value) => value && value / scale,
    );
    return { at: point.at, values };
  });
  const title = formatResourceName(resource, terminology) + unit;
  return (
    <figure className="min-w-0">
      <figcaption className="mb-1 text-xs font-medium text-faint">{title}</figcaption>
      <AreaChart
        responsive
        data={rows}
        aria-label={`${title} over time`}
        className="h-44 w-full tabular-nums"
        margin={{ top: 8, right: 16 }}
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          dataKey="at"
          type="number"
          domain={['dataMin', 'dataMax']}
          ticks={listTimeTicks(rows[0]?.at ?? 0, rows.at(-1)?.at ?? 0)}
          tickFormatter={formatTimeOfDay}
          tick={TICK_STYLE}
          tickLine={false}
          stroke="var(--color-edge)"
        />
        <YAxis
          width={52}
          tickFormatter={formatNumber}
          tickCount={4}
          tick={TICK_STYLE}
          tickLine={false}
          axisLine={false}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={{ stroke: 'var(--color-edge)' }}
          content={({ label }) => {
            const point = points.find(({ at }) => at === label);
            return (
              point && (
                <div className="floating px-3 py-2 text-xs">
                  <p className="mb-1 font-semibold">{TOOLTIP_TIME_FORMAT.format(point.at)}</p>
                  {SERIES.filter(({ key }) => point[key]).map(({ key }) => (
                    <p key={key} className="flex justify-between gap-4">
                      <span className="text-faint">{key}</span>
                      {formatAmount(resource, getResourceAmount(point[key], resource), terminology)}
                    </p>
                  ))}
                </div>
              )
            );
          }}
        />
        {SERIES.map(({ key, color, dash }, index) => (
          <Area
            key={key}
            dataKey={`values[${index}]`}
            name={key}
            stroke={color}
            strokeWidth={key === 'total' ? 1.5 : 2}
            strokeDasharray={dash}
            strokeLinecap="round"
            fill={color}
            fillOpacity={dash ? 0 : 0.1}
            activeDot={{ r: 3, stroke: 'none' }}
            isAnimationActive={false}
          />
        ))}
      </AreaChart>
    </figure>
  );
});
