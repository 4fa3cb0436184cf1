import type { ReactNode } from 'react';
import { Badge } from '../../components/layout.tsx';
import { formatAmountParts, formatDuration, formatNumber, UNKNOWN_TEXT } from '../../core/messages/format.ts';
import type { Terminology } from '../../core/messages/terminology.ts';
import { isSizeResource } from '../../core/model/amounts.ts';
import type { Params } from '../../core/model/link.ts';
import type { Cell, CellDecoration, Column, Tone } from '../../core/queries/table/types.ts';
import { formatShare } from '../amount.tsx';

const TEXT_CLASS_NAMES: Record<Tone, string> = {
  allocated: '',
  withheld: 'text-withheld-ink',
  offerable: 'text-offerable-ink',
  broken: 'text-broken-ink',
};

/** Whether the `units` URL parameter requests unrounded sizes in MiB. */
export const hasExactUnits = ({ units }: Params): boolean => units?.toLowerCase() === 'mib';

export const ToneBadge = ({ tone, children }: { tone: Tone | null | undefined; children: ReactNode }): ReactNode => (
  <Badge tone={!tone || tone === 'allocated' ? 'neutral' : tone}>{children}</Badge>
);

function ShareBar({ value }: { value: number }): ReactNode {
  return (
    <span className="flex items-center gap-2 text-xs text-soft tabular-nums">
      <span className="h-1.5 grow rounded-full bg-line">
        <span className="block h-full rounded-full bg-allocated" style={{ width: `${Math.min(1, value) * 100}%` }} />
      </span>
      <span className="w-9 text-right">{formatShare(value, 1)}</span>
    </span>
  );
}

interface CellValueProps {
  column: Column;
  cell: Cell;
  decoration: CellDecoration | null;
  terminology: Terminology;
  /** Displays sizes in MiB, unrounded. */
  hasExactSizes: boolean;
}

export function CellValue({ column, cell, decoration, terminology, hasExactSizes }: CellValueProps): ReactNode {
  if (cell === null) return <span className="text-xs font-normal text-faint">{UNKNOWN_TEXT}</span>;
  if (typeof cell === 'object') {
    return (
      <span title={`${cell.join(', ')}; filters match the first`}>
        {cell[0]}
        <span className="text-faint">, {cell.slice(1).join(', ')}</span>
      </span>
    );
  }
  if (typeof cell === 'string') {
    if (cell === '') return column.kind === 'amount' && <span className="font-normal text-faint">–</span>;
    if (column.kind === 'badge' && decoration?.tone) return <ToneBadge tone={decoration.tone}>{cell}</ToneBadge>;
    return cell;
  }
  if (column.kind === 'share') return <ShareBar value={cell} />;
  if (column.kind === 'duration') return `${decoration?.prefix ?? ''} ${formatDuration(cell * 1000)}`;
  if (cell === 0) return <span className="font-normal text-faint">0</span>;
  const className = column.tone && TEXT_CLASS_NAMES[column.tone];
  const { resource = '' } = column;
  if (!isSizeResource(resource)) return <span className={className}>{formatNumber(cell)}</span>;
  const [numberText, unit] = hasExactSizes
    ? [formatNumber(cell), 'MiB']
    : formatAmountParts(resource, cell, terminology, column.rounding);
  return (
    <span className={className} title={`${formatNumber(cell)} MiB`}>
      {numberText} <span className="text-xs font-normal text-faint">{unit}</span>
    </span>
  );
}
