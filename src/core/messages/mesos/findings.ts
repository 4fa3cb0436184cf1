import type { MesosFindingMessageArgs } from '../../model/codes/mesos.ts';
import { formatList } from '../../model/list.ts';
import { capitalizeText, formatDuration } from '../format.ts';
import type { MessageTable } from '../message-table.ts';
import { formatAbbreviatedAmounts, formatGuaranteedRoles, formatOfferHolders } from './phrases.ts';

export const MESOS_FINDING_MESSAGES: MessageTable<MesosFindingMessageArgs> = {
  'mesos.finding.offers-held': ({ held, holders, minAgeMs, lacksOfferTimeout }, formatter) => {
    const ageClause = minAgeMs === null ? '' : `, some for at least ${formatDuration(minAgeMs)}`;
    const timeoutClause = lacksOfferTimeout ? ', and the master has no offer timeout' : '';
    return `${capitalizeText(formatAbbreviatedAmounts(held, formatter))} sit in open offers to ${formatOfferHolders(holders)}${ageClause}${timeoutClause}.`;
  },
  'mesos.finding.reservation-unused': ({ idle, roles }, formatter) =>
    `${capitalizeText(formatAbbreviatedAmounts(idle, formatter))} are reserved and unused for ${formatList(roles)}, to which no framework subscribes.`,
  'mesos.finding.guarantees-unmet': ({ shortfall, roles }, { formatAmounts }) =>
    `The cluster is ${formatAmounts(shortfall, 'up')} short of the guarantees of ${formatGuaranteedRoles(roles)}, so other roles get none of that resource unreserved.`,
  'mesos.finding.child-past-limit': ({ role, excess, childRoles }, { formatAmounts }) =>
    `Role ${role} is ${formatAmounts(excess, 'up')} past its limit through ${formatList(childRoles)}: Mesos does not hold a child role to its parent's limit.`,
};
