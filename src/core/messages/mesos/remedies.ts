import { isZero } from '../../model/amounts.ts';
import type { MesosRemedyMessageArgs } from '../../model/codes/mesos.ts';
import { formatList } from '../../model/list.ts';
import type { MessageTable } from '../message-table.ts';
import { formatAbbreviatedAmounts, formatAgentCount, formatGuaranteedRoles, formatOfferHolders } from './phrases.ts';

const MAX_LISTED_HOSTS = 2;

export const MESOS_REMEDY_MESSAGES: MessageTable<MesosRemedyMessageArgs> = {
  'mesos.remedy.return-offers': ({ holders }) => `Have ${formatOfferHolders(holders)} return the open offers`,
  'mesos.remedy.return-offers.detail': ({ held, agentCount, lacksOfferTimeout }, formatter) =>
    `${formatAbbreviatedAmounts(held, formatter)} on ${formatAgentCount(agentCount)}${lacksOfferTimeout ? '; the master has no offer timeout' : ''}`,

  'mesos.remedy.raise-limit': ({ role, limit }, { formatAmounts }) =>
    `Raise the limit of ${role} to ${formatAmounts(limit, 'up')}`,
  'mesos.remedy.raise-limit.detail': ({ currentLimit }, { formatAmounts }) => `from ${formatAmounts(currentLimit)}`,

  'mesos.remedy.lower-guarantee': ({ roles }) =>
    roles.length === 1
      ? `Lower the guarantee of ${formatGuaranteedRoles(roles)} to what it uses`
      : `Lower the guarantees of ${formatGuaranteedRoles(roles)} to what they use`,
  'mesos.remedy.lower-guarantee.detail': ({ unused }, { formatAmounts }) =>
    `${formatAmounts(unused)} are guaranteed and unused`,

  'mesos.remedy.end-reservation': ({ role, hosts, total }, formatter) =>
    `Ending the unused reservation of ${role} on ${formatList(hosts, MAX_LISTED_HOSTS)} would free ${isZero(total) ? 'its ports' : formatAbbreviatedAmounts(total, formatter)}`,
  'mesos.remedy.end-reservation.detail': ({ isDynamic, principal, labels }) =>
    [
      isDynamic ? 'dynamic' : 'static, so the agent must be set up anew',
      ...(principal ? [`principal ${principal}`] : []),
      ...(labels.length > 0 ? [`labels ${formatList(labels)}`] : []),
    ].join('; '),
};
