import type { NodeMap } from '../../core/queries/nodes/map.ts';
import type { Shade } from '../../core/queries/nodes/shades.ts';
import { getCellOrigin, type MapLayout } from './layout.ts';

/** Below this pitch in pixels, rounded corners and markers would only blur a cell. */
const MIN_DETAILED_PITCH_PX = 9;

export const getShadeColor = ({ fill, opacity }: Shade): string =>
  `color-mix(in srgb, var(--color-${fill}) ${opacity * 100}%, var(--color-surface))`;

/** A canvas context supports neither CSS variables nor light-dark(), so the element's computed style resolves them. */
function resolveColor(canvas: HTMLCanvasElement, color: string): string {
  canvas.style.color = color;
  return getComputedStyle(canvas).color;
}

export function paintNodeMap(canvas: HTMLCanvasElement, { shades, groups }: NodeMap, layout: MapLayout): void {
  const context = canvas.getContext('2d');
  if (!context) return;
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = layout.height * devicePixelRatio;
  context.scale(devicePixelRatio, devicePixelRatio);
  const { pitch, tiles } = layout;
  const size = pitch - (pitch >= 18 ? 3 : pitch >= MIN_DETAILED_PITCH_PX ? 2 : 1);
  context.strokeStyle = resolveColor(canvas, 'var(--color-surface)');
  context.lineWidth = 1.5;
  shades.forEach((shade, shadeIndex) => {
    context.fillStyle = resolveColor(canvas, getShadeColor(shade));
    tiles.forEach((tile, groupIndex) => {
      groups[groupIndex]?.cells.forEach((cellShadeIndex, index) => {
        if (cellShadeIndex !== shadeIndex) return;
        const [x, y] = getCellOrigin(layout, tile, index);
        if (pitch < MIN_DETAILED_PITCH_PX) context.fillRect(x, y, size, size);
        else paintDetailedCell(context, shade, x, y, size);
      });
    });
  });
}

/** Marks withheld cells with a slash and broken cells with a cross, so that colour is not the only indicator. */
function paintDetailedCell(
  context: CanvasRenderingContext2D,
  { fill }: Shade,
  x: number,
  y: number,
  size: number,
): void {
  context.beginPath();
  context.roundRect(x, y, size, size, size / 5);
  context.fill();
  if (fill !== 'withheld' && fill !== 'broken') return;
  const [startOffset, endOffset] = [size * 0.3, size * 0.7];
  context.beginPath();
  context.moveTo(x + startOffset, y + endOffset);
  context.lineTo(x + endOffset, y + startOffset);
  if (fill === 'broken') {
    context.moveTo(x + startOffset, y + startOffset);
    context.lineTo(x + endOffset, y + endOffset);
  }
  context.stroke();
}
