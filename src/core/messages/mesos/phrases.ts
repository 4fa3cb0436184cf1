/** The phrases that several Mesos messages share. */
import { type Amounts, CPUS, MEM } from '../../model/amounts.ts';
import type { GuaranteedRoles, OfferHolders } from '../../model/codes/mesos.ts';
import { formatList } from '../../model/list.ts';
import { formatCount } from '../format.ts';
import type { MessageFormatter } from '../message-table.ts';
import { MESOS_TERMINOLOGY } from './terminology.ts';

export const formatAgentCount = (agentCount: number): string => formatCount(agentCount, MESOS_TERMINOLOGY.node);

export const formatTaskCount = (taskCount: number): string => formatCount(taskCount, MESOS_TERMINOLOGY.task);

/** Returns only CPUs and memory if `amounts` has both, and otherwise every resource that is not zero. */
export const formatAbbreviatedAmounts = (amounts: Amounts, formatter: MessageFormatter): string =>
  amounts[CPUS] && amounts[MEM] ? formatter.formatCpuAndMemory(amounts) : formatter.formatAmounts(amounts);

export const formatGuaranteedRoles = (roles: GuaranteedRoles): string =>
  formatList(roles.map((role) => role ?? 'hidden roles'));

/** Returns text such as "framework storm" or "the frameworks of batch". */
export function formatOfferHolders({ frameworkNames, roles }: OfferHolders): string {
  if (frameworkNames.length > 0) {
    return `${frameworkNames.length === 1 ? 'framework' : 'frameworks'} ${formatList(frameworkNames)}`;
  }
  return roles.length > 0 ? `the frameworks of ${formatList(roles)}` : 'the frameworks';
}
