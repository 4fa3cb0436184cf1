import { formatPartitionName } from '../../core/messages/format.ts';
import type { Params } from '../../core/model/link.ts';
import { pickParams } from '../../data/params.ts';
import { SCOPE_PARAMETERS } from '../../data/wall-link.ts';

export function formatScope(params: Params): string {
  const formatParam = ([name, value = '']: [string, string | undefined]): string => {
    if (name === 'partition') return formatPartitionName(value);
    if (name === 'user' || name === 'without') return `${name} ${value}`;
    return value === '' || value === 'true' ? name : value;
  };
  return Object.entries(pickParams(params, ['without', ...SCOPE_PARAMETERS]))
    .map(formatParam)
    .join(' · ');
}
