/** The text about the apps in Marathon's launch queue. */
import type { MesosPendingMessageArgs } from '../../model/codes/mesos.ts';
import type { NestedMessage } from '../../model/message.ts';
import { formatFitLimitReason, formatTaskShape } from '../fit.ts';
import { capitalizeText, formatCount, formatDuration, formatNumber } from '../format.ts';
import type { MessageTable } from '../message-table.ts';
import type { SchedulerText } from '../terminology.ts';
import { formatTaskCount } from './phrases.ts';

export const MESOS_CAUSE_LABELS: SchedulerText['causeLabels'] = {
  'back-off': 'Backing off after failures',
  'has-room': 'There is room for it',
  unknown: 'Cause unknown',
  'no-match': 'No agent meets its constraints',
  'never-fits': 'No agent could ever hold it',
  limit: 'Role at its quota limit',
  headroom: "Room kept for other roles' guarantees",
  spreading: 'Too few agents to spread over',
  held: 'Room held in open offers',
  unavailable: 'Room only on inactive agents',
  'other-tenants': 'Room reserved for other roles',
  ports: 'Ports taken',
  fragmented: 'Idle room is fragmented',
  full: 'Not enough room',
};

const HAS_ROOM_CAVEATS = {
  volumes: 'an instance with a volume waits for the agent that has it, and MOUNT and PATH disks are not counted here',
  placement: 'its constraints depend on where its other instances run, which Marathon does not say here',
  'offer-cycle': 'Marathon may be launching them, or waiting for an offer that it declined before',
};

export const MESOS_PENDING_MESSAGES: MessageTable<MesosPendingMessageArgs<NestedMessage>> = {
  'mesos.pending.back-off': ({ remainingSeconds }) => {
    const retryTime = remainingSeconds ? `in ${formatDuration(remainingSeconds * 1000)}` : 'later';
    return `Its instances keep failing, so Marathon tries again ${retryTime}. This is not a lack of room.`;
  },
  'mesos.pending.not-diagnosed': () => 'Only the largest waiting apps are judged; open its fit to see why it waits.',
  'mesos.pending.endpoint-failed': ({ path }) => `Its cause is unknown while ${path} fails.`,
  'mesos.pending.probe-failed': ({ error }) => error,
  'mesos.pending.uncertain-room': () =>
    'There may be room for it, but the master does not show all that could withhold it.',
  'mesos.pending.no-match': ({ filter }) => `No agent matches ${filter}.`,
  'mesos.pending.never-fits': ({ shape }, formatter) =>
    `No agent that it may use could hold ${formatTaskShape(shape, formatter)}, even empty.`,
  'mesos.pending.spreading': ({ instanceCount, field, maxCount }) =>
    `It wants ${formatCount(instanceCount, ['instance', 'instances'])}, and spreading over ${field} allows ${formatNumber(maxCount)}.`,
  'mesos.pending.insufficient-room': ({ shape, fits, count, limitSource, rejections, hasVolumes }, formatter) => {
    const tasks = `${formatNumber(fits)} of ${formatTaskCount(count)} of ${formatTaskShape(shape, formatter)}`;
    const limitReason = capitalizeText(formatFitLimitReason(limitSource?.message ?? null, rejections, formatter));
    const volumeCaveat = hasVolumes
      ? ' An instance that has its volume already needs no new room, and waits for that agent.'
      : '';
    return `${tasks} ${count === 1 ? 'fits' : 'fit'} now. ${limitReason}.${volumeCaveat}`;
  },
  'mesos.pending.has-room': ({ shape, fits, caveat }, formatter) =>
    `There is room for ${formatTaskCount(fits)} of ${formatTaskShape(shape, formatter)}; ${HAS_ROOM_CAVEATS[caveat]}.`,
};
