/** The result of a table query. */
import type { Rounding } from '../../messages/format.ts';
import type { Link, Params } from '../../model/link.ts';

/** Null is unknown, and an empty string is not applicable. An array holds every value of a repeated attribute. */
export type Cell = string | number | null | readonly string[];

export type Tone = 'allocated' | 'withheld' | 'offerable' | 'broken';

export interface Column {
  key: string;
  label: string;
  /** The header that spans adjacent columns, such as "Allocated" above "CPUs" and "Memory". */
  group?: string;
  /**
   * amount: in CPUs, MiB or a count of `resource`. duration: in seconds. share: from 0 to 1.
   * action: only a link, which exports omit.
   */
  kind: 'text' | 'badge' | 'action' | 'number' | 'amount' | 'duration' | 'share';
  resource?: string;
  rounding?: Rounding;
  /** The colour of positive values. */
  tone?: Tone;
  /** `label` is a node attribute's name, which exports do not prefix with `group`. */
  isAttribute?: boolean;
  tooltip?: string;
}

export interface CellLink extends Link {
  /** The id of the node whose page is the target, instead of `view`. */
  node?: string;
}

/** The link and styling of one cell. */
export interface CellDecoration {
  link?: CellLink;
  /** Merged into the current URL's parameters to select the row. */
  selectParams?: Params;
  tone?: Tone;
  /** Displayed before the value, such as "≥". */
  prefix?: string;
  title?: string;
}

export interface RowMetadata {
  key: string;
  /** subtotal: the sum of its child rows. standalone: not of the same type as the other rows. */
  kind?: 'subtotal' | 'standalone';
  depth?: number;
  /** The number of leading characters of the first cell that repeat the parent's name. */
  parentPrefixLength?: number;
  /** Undefined if the row has no children. */
  isExpanded?: boolean;
}

export interface Row extends RowMetadata {
  cells: Cell[];
  decorations: (CellDecoration | null)[];
}

/** One window of a table's rows. */
export interface Table {
  /** `textWidth` is the width of the widest sampled cell, in average characters. */
  columns: (Column & { textWidth: number })[];
  /** Every column that the `columns` parameter may name. The first is always displayed. */
  availableColumns: Pick<Column, 'key' | 'label' | 'group'>[];
  /** The key of the sort column, prefixed with "-" if descending. */
  sort: string;
  /** The state of the parent rows that the `open` and `closed` parameters do not name; null in a flat table. */
  isExpandedByDefault: boolean | null;
  /** Of the whole table. */
  rowCount: number;
  /** The index of `rows[0]` in the whole table. */
  rowOffset: number;
  rows: Row[];
  total: Row | null;
  /** States assumptions and omissions. */
  note?: string;
  /** Replaces the view's text for a table without rows, for example if the rows are unknown. */
  emptyText?: string;
  maxDepth: number;
}
