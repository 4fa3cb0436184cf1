import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { Card } from '../../components/layout.tsx';
import { formatAmount, formatCount, formatNumber, formatResources } from '../../core/messages/format.ts';
import type { Params } from '../../core/model/link.ts';
import type { FitGrid } from '../../core/queries/fit/grid.ts';
import { useCluster, useView } from '../../data/views.ts';
import { useViewParams } from '../../features/navigation.tsx';
import { QueryBoundary } from '../../features/query-boundary.tsx';

/** A higher percentage gives the cell's text too little contrast. */
const MAX_TINT_PERCENT = 46;
const MIN_TINT_PERCENT = 10;

function SizeTable({
  grid: { cpus, mem, cells, largestShapes },
  requestedCount,
}: {
  grid: FitGrid;
  requestedCount: number;
}): ReactNode {
  const { terminology } = useCluster().summary;
  const { pushParams } = useViewParams();
  const maxCount = Math.max(1, ...cells.flat().map(({ fits }) => fits));
  const getCellColor = (fits: number): string =>
    `color-mix(in srgb, var(--color-offerable) ${MIN_TINT_PERCENT + (MAX_TINT_PERCENT - MIN_TINT_PERCENT) * Math.sqrt(fits / maxCount)}%, var(--color-surface))`;
  const coversRequestedCount = (fitsAtLeast: number): boolean => requestedCount > 1 && fitsAtLeast >= requestedCount;
  return (
    <>
      <table className="-m-0.5 w-full table-fixed border-separate border-spacing-0.5 text-xs">
        <thead>
          <tr>
            <td className="w-16" />
            {mem.map(({ value, param, isRequested }) => (
              <th
                key={param}
                scope="col"
                className={`pb-0.5 ${isRequested ? 'font-semibold' : 'font-normal text-faint'}`}
              >
                {formatAmount('mem', value, terminology)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {cpus.map((cpu, rowIndex) => (
            <tr key={cpu.param}>
              <th
                scope="row"
                className={`pr-1.5 text-right ${cpu.isRequested ? 'font-semibold' : 'font-normal text-faint'}`}
              >
                {formatAmount('cpus', cpu.value, terminology)}
              </th>
              {mem.map((size, columnIndex) => {
                const { fits, fitsAtLeast, bound } = cells[rowIndex]?.[columnIndex] ?? {
                  fits: 0,
                  fitsAtLeast: 0,
                  bound: 'exact',
                };
                const shape = formatResources({ cpus: cpu.value, mem: size.value }, terminology);
                return (
                  <td key={size.param} className="p-0">
                    <button
                      type="button"
                      aria-label={`${bound === 'upTo' ? 'Up to ' : ''}${formatCount(fits, terminology.task)} of ${shape}`}
                      aria-pressed={cpu.isRequested && size.isRequested}
                      onClick={() => pushParams({ cpus: cpu.param, mem: size.param })}
                      style={fitsAtLeast > 0 ? { backgroundColor: getCellColor(fitsAtLeast) } : undefined}
                      className={`relative h-9 w-full rounded-md tabular-nums inset-ring-ink hover:inset-ring aria-pressed:font-bold aria-pressed:inset-ring-2 ${maxCount < 10_000 ? 'sm:text-sm' : 'max-sm:text-[0.625rem]'} ${fitsAtLeast > 0 ? '' : 'bg-sunken'} ${fits > 0 ? '' : 'text-faint'}`}
                    >
                      {bound === 'upTo' && <span className="font-normal">≤</span>}
                      {formatNumber(fits)}
                      {coversRequestedCount(fitsAtLeast) && (
                        <Check aria-hidden className="absolute top-0.5 right-0.5 size-2.5" />
                      )}
                    </button>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      <div className="-mt-1.5 flex flex-wrap justify-between gap-x-4 text-xs/6 text-faint">
        {largestShapes.length > 0 && (
          <p>
            Largest that {cells.flat().every(({ bound }) => bound === 'exact') ? 'fits' : 'may fit'}, with the other
            size as asked:{' '}
            {largestShapes.map(({ shape, params }, index) => (
              <span key={Object.keys(params).join()}>
                {index > 0 && ', or '}
                <button type="button" className="link" onClick={() => pushParams(params)}>
                  {formatResources(shape, terminology, 'down')}
                </button>
              </span>
            ))}
          </p>
        )}
        {cells.flat().some(({ fitsAtLeast }) => coversRequestedCount(fitsAtLeast)) && (
          <p className="flex items-center gap-1">
            <Check aria-hidden className="size-3" /> all {formatNumber(requestedCount)} fit
          </p>
        )}
      </div>
    </>
  );
}

export function SizeGrid({ queryParams, requestedCount }: { queryParams: Params; requestedCount: number }): ReactNode {
  const { terminology } = useCluster().summary;
  const view = useView('fitGrid', { ...queryParams, count: undefined });
  return (
    <Card title={`How many ${terminology.task[1]} fit, by size`}>
      <div className="min-h-60">
        <QueryBoundary view={view}>{(grid) => <SizeTable grid={grid} requestedCount={requestedCount} />}</QueryBoundary>
      </div>
    </Card>
  );
}
