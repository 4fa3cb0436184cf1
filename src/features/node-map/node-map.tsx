import { type ReactNode, useMemo } from 'react';
import { SegmentedControl, Select } from '../../components/inputs.tsx';
import { Card } from '../../components/layout.tsx';
import { EmptyState } from '../../components/states.tsx';
import { formatNumber } from '../../core/messages/format.ts';
import type { Params } from '../../core/model/link.ts';
import type { Colouring } from '../../core/queries/nodes/shades.ts';
import { omitDisplayParams } from '../../core/queries/table/params.ts';
import { useCluster, useView } from '../../data/views.ts';
import { useViewParams, ViewLink } from '../navigation.tsx';
import { QueryBoundary } from '../query-boundary.tsx';
import { NodeMapCanvas } from './canvas.tsx';
import { getShadeColor } from './paint.ts';

const COLOURING_OPTIONS: { value: Colouring; label: string }[] = [
  { value: 'fit', label: 'Fit' },
  { value: 'use', label: 'Use' },
  { value: 'withheld', label: 'Withheld' },
];

/** Sets the `group` URL parameter. */
export function GroupSelect({ fields = [] }: { fields: readonly string[] | undefined }): ReactNode {
  const { params, pushParams } = useViewParams();
  const { group = '' } = params;
  const options = [...new Set(['', ...fields, group])].map((value) => ({ value, label: value || 'none' }));
  return (
    <Select
      label="Group by"
      value={group}
      options={options}
      onChange={(value) => pushParams({ group: value || undefined, open: undefined, closed: undefined })}
    />
  );
}

interface NodeMapProps {
  /** The URL parameters. The filter, tenant, task shape, `group` and `colour` select and colour the nodes. */
  params: Params;
  title?: string;
  /** Set if the view has its own control for `group`. */
  isGroupSelectHidden?: boolean;
  className?: string;
}

export function NodeMap({ params: urlParams, title = 'Map', isGroupSelectHidden, className }: NodeMapProps): ReactNode {
  const { terminology } = useCluster().summary;
  const { pushParams } = useViewParams();
  const params = useMemo(
    (): Params => ({ ...omitDisplayParams(urlParams), group: urlParams.group, colour: urlParams.colour }),
    [urlParams],
  );
  const view = useView('nodeMap', params);
  const { data } = view;
  return (
    <Card
      title={title}
      className={className}
      actions={
        <>
          {!isGroupSelectHidden && <GroupSelect fields={data?.groupingFields} />}
          {data && (
            <SegmentedControl
              label="Colour by"
              value={data.colouring}
              options={COLOURING_OPTIONS.slice(data.hasTask ? 0 : 1)}
              onChange={(colour) => pushParams({ colour })}
            />
          )}
        </>
      }
    >
      <QueryBoundary view={view}>
        {(map) =>
          map.shades.length === 0 ? (
            <EmptyState title={`No ${terminology.node[0]} to draw`} />
          ) : (
            <>
              <NodeMapCanvas map={map} params={params} height={190} />
              <ul aria-label="Legend" className="-mt-2 flex flex-wrap gap-x-4 text-xs text-faint">
                {map.shades.map((shade) => (
                  <li key={shade.key}>
                    <ViewLink
                      view="nodes"
                      params={{ ...params, colour: map.colouring, shade: `${map.colouring}:${shade.key}` }}
                      className="quiet-link flex min-h-6 items-center gap-1.5"
                    >
                      <span
                        aria-hidden
                        className={`size-2.5 shrink-0 rounded-xs ${shade.fill === 'withheld' ? 'striped' : ''}`}
                        style={{ backgroundColor: getShadeColor(shade) }}
                      />
                      {shade.label}{' '}
                      <span className="font-medium text-ink tabular-nums">{formatNumber(shade.count)}</span>
                    </ViewLink>
                  </li>
                ))}
              </ul>
            </>
          )
        }
      </QueryBoundary>
    </Card>
  );
}
