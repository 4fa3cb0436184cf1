import type { SchedulerText } from '../terminology.ts';

const AGENT_LIST_IMPACT = 'there is no list of agents';

export const MESOS_ENDPOINT_IMPACTS: SchedulerText['endpointImpacts'] = {
  slaves: AGENT_LIST_IMPACT,
  state: AGENT_LIST_IMPACT,
  'state-json': AGENT_LIST_IMPACT,
  'summary-agents': AGENT_LIST_IMPACT,
  roles: 'quota is unknown, so offerable and fit are upper bounds',
  flags: 'the default minimum offer and GPU filter are assumed, and every region is taken to be local',
  summary: 'frameworks are not listed',
  metrics: 'unreachable agents are not counted',
  maintenance: 'maintenance windows and machines that are down are not shown',
  version: 'the version is unknown',
  frameworks: 'tasks cannot be listed or rescheduled in a what-if',
  queue: 'pending demand is unknown',
  info: 'an app that names no role is taken to run in role *',
};
