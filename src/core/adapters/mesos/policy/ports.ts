import { getOrCreate } from '../../../model/lazy.ts';
import type { NodeRejection, NodeTaskLimit } from '../../../model/policy.ts';
import type { TaskShape } from '../../../model/request.ts';
import { type Agent, listFreePorts, type Pool } from '../agent.ts';
import { countRangeValues, hasRangeValue } from '../wire/ranges.ts';
import type { OfferRules } from './offer-rules.ts';

type FixedPortProblem = 'missing' | 'taken' | 'reserved';
type FixedPortLimits = Record<FixedPortProblem, NodeTaskLimit>;

const INSUFFICIENT_PORTS: NodeRejection = {
  code: 'insufficient:ports',
  message: { code: 'mesos.rejection.insufficient-ports' },
  reason: 'fragmented',
};

function createFixedPortLimits(port: number): FixedPortLimits {
  const createLimit = (problem: FixedPortProblem): NodeTaskLimit => ({
    maxTaskCount: 0,
    rejection: {
      code: `port-${problem}:${port}`,
      message: { code: `mesos.rejection.port-${problem}`, port },
      reason: 'fragmented',
    },
  });
  return { missing: createLimit('missing'), taken: createLimit('taken'), reserved: createLimit('reserved') };
}

export const countRequestedPorts = ({ ports, fixedPorts }: TaskShape): number => ports + fixedPorts.length;

/** Returns a function that limits an agent's tasks by its free ports. The shape must request at least one port. */
export function createPortLimiter(rules: OfferRules): (agent: Agent, shape: TaskShape) => NodeTaskLimit {
  const isUsable = (pool: Pool): boolean => rules.isOffered(pool) && rules.isAccepted(pool);
  // All agents with the same problem share one object.
  const limitsByPort = new Map<number, FixedPortLimits>();
  return (agent, shape) => {
    const freePorts = listFreePorts(agent, isUsable);
    for (const port of shape.fixedPorts) {
      if (hasRangeValue(freePorts, port)) continue;
      const pool = agent.pools.find(({ ports }) => hasRangeValue(ports, port));
      const limits = getOrCreate(limitsByPort, port, () => createFixedPortLimits(port));
      if (!pool) return limits.missing;
      return isUsable(pool) ? limits.taken : limits.reserved;
    }
    const freePortCount = Math.max(0, countRangeValues(freePorts) - agent.simulatedPortCount);
    const taskCount = Math.floor(freePortCount / countRequestedPorts(shape));
    return {
      maxTaskCount: shape.fixedPorts.length > 0 ? Math.min(1, taskCount) : taskCount,
      rejection: INSUFFICIENT_PORTS,
    };
  };
}
