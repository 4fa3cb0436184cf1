import { useParams } from '@tanstack/react-router';
import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { PageHeading, Stack, Toolbar } from '../../components/layout.tsx';
import { Banner } from '../../components/states.tsx';
import { omitSelectionParams } from '../../core/queries/nodes/links.ts';
import { useCluster, useView } from '../../data/views.ts';
import { useViewParams, ViewLink } from '../../features/navigation.tsx';
import { TenantPicker } from '../../features/pickers.tsx';
import { QueryBoundary } from '../../features/query-boundary.tsx';
import { NodeAttributes, NodeCapacity, NodeReservations } from './cards.tsx';
import { NodeHeading } from './heading.tsx';
import { NodeTasks } from './tasks.tsx';

export function NodePage(): ReactNode {
  const { id = '' } = useParams({ strict: false }) as { id?: string };
  const { terminology, offerableTo } = useCluster().summary;
  const { params, pushParams } = useViewParams();
  const view = useView('nodeDetail', { ...omitSelectionParams(params), id });
  return (
    <Stack>
      <Toolbar>
        <ViewLink view="nodes" params={omitSelectionParams(params)} className="button">
          <ArrowLeft aria-hidden className="size-4 text-faint" />
          All {terminology.node[1]}
        </ViewLink>
        <TenantPicker
          value={params.tenant}
          placeholder={offerableTo ?? 'any'}
          onChange={(tenant) => pushParams({ tenant })}
        />
      </Toolbar>
      <QueryBoundary view={view} isPage>
        {(node) =>
          node ? (
            <>
              <NodeHeading node={node} />
              {node.statusMessage && (
                <Banner
                  tone={
                    node.availability === 'excluded'
                      ? 'broken'
                      : node.availability === 'unschedulable'
                        ? 'withheld'
                        : 'neutral'
                  }
                >
                  {node.statusMessage}
                </Banner>
              )}
              <div className="grid gap-4 lg:grid-cols-[3fr_2fr]">
                <NodeCapacity node={node} />
                <NodeAttributes node={node} />
              </div>
              <NodeReservations reservedResources={node.reservedResources} />
              {node.availability !== 'excluded' && <NodeTasks id={node.id} />}
            </>
          ) : (
            <PageHeading title={`This ${terminology.node[0]} is gone`}>
              {terminology.scheduler} does not list {id}. It was removed, cannot be reached, or came back under a new
              ID.
            </PageHeading>
          )
        }
      </QueryBoundary>
    </Stack>
  );
}
