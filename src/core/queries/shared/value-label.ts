import type { TextField } from '../../filter/field.ts';
import { formatPartitionName } from '../../messages/format.ts';

/** Returns the display text of one value of `field`, which is never empty. */
export const formatValueLabel = (field: TextField, value: string): string =>
  field.kind === 'built-in' && field.name === 'partition' ? formatPartitionName(value) : value || '(empty)';
