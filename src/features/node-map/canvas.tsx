import { type KeyboardEvent, type MouseEvent, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { usePushHistory } from '../../components/anchor.tsx';
import { DetailList } from '../../components/details.tsx';
import { formatCount, formatCpuAndMemory } from '../../core/messages/format.ts';
import type { Params } from '../../core/model/link.ts';
import { buildNarrowingParams, omitSelectionParams } from '../../core/queries/nodes/links.ts';
import type { NodeMap } from '../../core/queries/nodes/map.ts';
import { fetchView, useCluster, useView } from '../../data/views.ts';
import { buildNodeHref, ViewLink } from '../navigation.tsx';
import { computeMapLayout, findCellIndex, getCellOrigin, LABEL_HEIGHT_PX } from './layout.ts';
import { paintNodeMap } from './paint.ts';

const TOOLTIP_WIDTH_PX = 272;

function NodeTooltip({ params, shade }: { params: Params; shade: string }): ReactNode {
  const { terminology } = useCluster().summary;
  const { data: node } = useView('nodeMapCell', params);
  if (!node) return null;
  return (
    <div className="floating px-3 py-2.5">
      <p className="truncate font-semibold">{node.host}</p>
      <p className="mb-1.5 text-xs text-soft">
        {node.taskCount ? `Room for ${formatCount(node.taskCount, terminology.task)}` : shade} · {node.state}
      </p>
      <DetailList
        fields={[
          { label: 'Total', value: formatCpuAndMemory(node.total, terminology) },
          { label: 'Idle', value: formatCpuAndMemory(node.idle, terminology, 'down') },
          { label: 'Offerable', value: formatCpuAndMemory(node.offerable, terminology, 'down') },
        ]}
      />
    </div>
  );
}

/** Returns the element's width, and a counter that increments on each theme change. */
function useRepaintTriggers(elementRef: { current: HTMLElement | null }): { width: number; themeVersion: number } {
  const [width, setWidth] = useState(0);
  const [themeVersion, setThemeVersion] = useState(0);
  useLayoutEffect(() => {
    const measureWidth = (): void => setWidth(elementRef.current?.clientWidth ?? 0);
    const handleThemeChange = (): void => setThemeVersion((version) => version + 1);
    const [resizeObserver, themeObserver, darkModeQuery] = [
      new ResizeObserver(measureWidth),
      new MutationObserver(handleThemeChange),
      matchMedia('(prefers-color-scheme: dark)'),
    ];
    measureWidth();
    if (elementRef.current) resizeObserver.observe(elementRef.current);
    themeObserver.observe(document.documentElement, { attributeFilter: ['data-theme'] });
    darkModeQuery.addEventListener('change', handleThemeChange);
    return () => {
      resizeObserver.disconnect();
      themeObserver.disconnect();
      darkModeQuery.removeEventListener('change', handleThemeChange);
    };
  }, [elementRef]);
  return { width, themeVersion };
}

interface NodeMapCanvasProps {
  map: NodeMap;
  /** The query parameters that produced `map`. */
  params: Params;
  /** The target height in pixels. The map scrolls if it exceeds 1.5 times this. */
  height: number;
}

/** Draws each node as a cell on one canvas. The pointer or the arrow keys select a cell. */
export function NodeMapCanvas({ map, params, height }: NodeMapCanvasProps): ReactNode {
  const cluster = useCluster();
  const navigate = usePushHistory();
  const containerRef = useRef<HTMLDivElement>(null);
  const canvasRef = useRef<HTMLCanvasElement>(null);
  const { width, themeVersion } = useRepaintTriggers(containerRef);
  const [selectedIndex, setSelectedIndex] = useState<number | null>(null);
  const layout = useMemo(
    () =>
      computeMapLayout(
        map.groups.map(({ label, cells }) => ({ label, count: cells.length })),
        width,
        height,
      ),
    [map, width, height],
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: the colours are read from the theme.
  useLayoutEffect(() => {
    if (canvasRef.current && width > 0) paintNodeMap(canvasRef.current, map, layout);
  }, [map, layout, width, themeVersion]);

  const nodeCount = map.shades.reduce((sum, shade) => sum + shade.count, 0);
  const groupIndex =
    selectedIndex === null
      ? -1
      : layout.tiles.findIndex(
          ({ offset, cellCount }) => selectedIndex >= offset && selectedIndex < offset + cellCount,
        );
  const tile = layout.tiles[groupIndex];
  const indexInTile = (selectedIndex ?? 0) - (tile?.offset ?? 0);
  const [x, y] = tile ? getCellOrigin(layout, tile, indexInTile) : [0, 0];
  const findCellAtPointer = ({ nativeEvent }: MouseEvent): number | null =>
    findCellIndex(layout, nativeEvent.offsetX, nativeEvent.offsetY);
  const openNode = async (cellIndex: number | null): Promise<void> => {
    const node =
      cellIndex !== null && (await fetchView(cluster, 'nodeMapCell', { ...params, cell: String(cellIndex) }));
    if (node) navigate(buildNodeHref(cluster.name, node.id, omitSelectionParams(params)));
  };
  const handleKeyDown = (event: KeyboardEvent): void => {
    const columnCount = tile?.columnCount ?? 1;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columnCount, ArrowDown: columnCount }[event.key];
    if (event.key === 'Enter') void openNode(selectedIndex);
    if (event.key === 'Escape') setSelectedIndex(null);
    if (!step) return;
    event.preventDefault();
    setSelectedIndex(selectedIndex === null ? 0 : Math.max(0, Math.min(nodeCount - 1, selectedIndex + step)));
    containerRef.current?.scrollTo({ top: y - height / 2 });
  };
  const labels = useMemo(
    () =>
      map.groups.map(({ label, term }, tileIndex) => {
        const { x: left, y: top, width, offset } = layout.tiles[tileIndex] ?? {};
        const labelProps = {
          className: 'absolute truncate text-[0.6875rem] text-faint',
          style: { left, top, maxWidth: width, lineHeight: `${LABEL_HEIGHT_PX}px` },
          title: label,
        };
        if (!term)
          return (
            label && (
              <span key={offset} {...labelProps}>
                {label}
              </span>
            )
          );
        return (
          <ViewLink
            key={term}
            {...labelProps}
            tabIndex={-1}
            className={`${labelProps.className} quiet-link`}
            view="nodes"
            params={{ ...params, group: undefined, ...buildNarrowingParams(params, term) }}
          >
            {label}
          </ViewLink>
        );
      }),
    [map, layout, params],
  );

  return (
    <div className="relative">
      <div
        ref={containerRef}
        className="relative overflow-x-hidden overflow-y-auto outline-link [scrollbar-gutter:stable] has-focus-visible:outline-2"
        style={{ maxHeight: height * 1.5 }}
      >
        {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: it handles the arrow keys itself. */}
        <canvas
          ref={canvasRef}
          role="application"
          aria-label={`Map of ${formatCount(nodeCount, cluster.summary.terminology.node)}. Arrow keys move between them, and Enter opens one.`}
          tabIndex={0}
          onKeyDown={handleKeyDown}
          onBlur={() => setSelectedIndex(null)}
          onMouseMove={(event) => setSelectedIndex(findCellAtPointer(event))}
          onMouseLeave={() => setSelectedIndex(null)}
          onClick={(event) => void openNode(findCellAtPointer(event))}
          className={`block w-full outline-none ${tile ? 'cursor-pointer' : ''}`}
          style={{ height: layout.height }}
        />
        {labels}
        {tile && (
          <div
            className="pointer-events-none absolute rounded-sm border-2 border-ink"
            style={{ left: x - 1, top: y - 1, width: layout.pitch, height: layout.pitch }}
          />
        )}
      </div>
      <div
        aria-live="polite"
        className="pointer-events-none absolute z-20"
        style={{
          width: TOOLTIP_WIDTH_PX,
          left: Math.max(0, Math.min(x - 8, width - TOOLTIP_WIDTH_PX)),
          top: y + layout.pitch + 6 - (containerRef.current?.scrollTop ?? 0),
        }}
      >
        {tile && (
          <NodeTooltip
            params={{ ...params, cell: String(selectedIndex) }}
            shade={map.shades[map.groups[groupIndex]?.cells[indexInTile] ?? 0]?.label ?? ''}
          />
        )}
      </div>
    </div>
  );
}
