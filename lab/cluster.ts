import { rm } from 'node:fs/promises';
import type { InternalState } from '../src/core/adapters/yarn/testing/recordings.ts';
import type {
  Amounts,
  ContainerRequest,
  NodeGroup,
  Properties,
  Scenario,
  Step,
} from '../src/core/adapters/yarn/testing/scenario.ts';
import { createRunDirectory, DEFAULT_HADOOP_VERSION } from './build.ts';
import { writeCapacitySchedulerXml, writeConfiguration } from './configuration.ts';
import { DRIVER_CLASS, Jvm } from './jvm.ts';
import { findFreePort } from './ports.ts';

/** Exceeds the delays for locality and for non-exclusive labels, which count missed scheduling opportunities. */
const DEFAULT_STABLE_ITERATIONS = 12;

interface ApplicationStatus {
  id?: string;
  containers: { host: string; size: Amounts }[];
  rejectionMessage?: string;
}

interface ClusterOptions {
  hadoopVersion?: string;
  port?: number;
  javaFlags?: string[];
  /** A step ends after this many consecutive heartbeats from every node change no allocation. */
  stableIterations?: number;
}

/** Expands one request as YARN's AMRMClient does: a ResourceRequest each for the host, the rack and "*". */
function buildResourceRequests(
  { host, rack, relax = false, ...request }: ContainerRequest,
  priority: number,
): object[] {
  const resourceNames = [host, rack, '*'].filter((name) => name !== undefined);
  return resourceNames.map((resourceName, index) => ({
    ...request,
    priority,
    resourceName,
    relaxLocality: relax || index === 0,
    label: resourceName === '*' ? request.label : undefined,
  }));
}

export function expandNodeGroup({ nodes: hostPrefix, count, ...node }: NodeGroup): object[] {
  return Array.from({ length: count }, (_, index) => ({ ...node, host: `${hostPrefix}-${index + 1}` }));
}

/** A real ResourceManager with simulated nodes and applications. Translates a scenario's steps to driver commands. */
export class Cluster {
  readonly scenario: Scenario;
  readonly url: string;
  readonly configDirectory: string;
  private readonly jvm: Jvm;
  private readonly stableIterations: number;
  private capacityProperties: Properties | undefined;
  private nextPriority = 1;

  private constructor(scenario: Scenario, url: string, configDirectory: string, jvm: Jvm, stableIterations: number) {
    this.scenario = scenario;
    this.url = url;
    this.configDirectory = configDirectory;
    this.jvm = jvm;
    this.stableIterations = stableIterations;
    this.capacityProperties = scenario.capacity;
  }

  /** Starts the ResourceManager with the scenario's configuration, and applies no step. */
  static async startEmpty(scenario: Scenario, options: ClusterOptions = {}): Promise<Cluster> {
    const {
      hadoopVersion = DEFAULT_HADOOP_VERSION,
      port = await findFreePort(),
      javaFlags = [],
      stableIterations = DEFAULT_STABLE_ITERATIONS,
    } = options;
    const directory = await createRunDirectory();
    await writeConfiguration(directory, scenario, port);
    const jvm = await Jvm.start(hadoopVersion, directory, [...javaFlags, DRIVER_CLASS]);
    const cluster = new Cluster(scenario, `http://127.0.0.1:${port}`, directory, jvm, stableIterations);
    await cluster.stopOnError(() => jvm.sendCommand('startResourceManager'));
    return cluster;
  }

  static async start(scenario: Scenario, options: ClusterOptions = {}): Promise<Cluster> {
    const cluster = await Cluster.startEmpty(scenario, options);
    await cluster.stopOnError(() => cluster.applyScenario());
    return cluster;
  }

  async applyScenario(): Promise<void> {
    if (this.scenario.labels) await this.jvm.sendCommand('addLabels', { labels: this.scenario.labels });
    for (const step of this.scenario.steps) await this.applyStep(step);
  }

  /** Applies `step`, then sends heartbeats until the allocations are stable. */
  async applyStep(step: Step): Promise<void> {
    await this.sendStep(step);
    await this.jvm.sendCommand('runUntilStable', { stableIterations: this.stableIterations });
  }

  registerNodes(nodes: object[]): Promise<void> {
    return this.jvm.sendCommand('registerNodes', { nodes });
  }

  getApplicationStatus(app: string): Promise<ApplicationStatus> {
    return this.jvm.sendCommand('getApplicationStatus', { app });
  }

  getInternalState(): Promise<InternalState> {
    return this.jvm.sendCommand('getInternalState');
  }

  async stop(): Promise<void> {
    await this.jvm.stop();
    await rm(this.configDirectory, { recursive: true, force: true });
  }

  /** Runs `action`. If it throws, stops the cluster and rethrows. */
  async stopOnError(action: () => Promise<unknown>): Promise<void> {
    try {
      await action();
    } catch (error) {
      await this.stop();
      throw error;
    }
  }

  private async sendStep(step: Step): Promise<void> {
    if ('nodes' in step) return this.registerNodes(expandNodeGroup(step));
    if ('grow' in step) return this.requestContainers(step.grow, step.asks);
    if ('kill' in step) return this.jvm.sendCommand('killApplication', { app: step.kill });
    if ('relabel' in step) return this.jvm.sendCommand('relabelNode', { host: step.relabel, label: step.label });
    if ('resize' in step) return this.jvm.sendCommand('resizeNode', { host: step.resize, size: step.size });
    if ('reconfigure' in step) return this.reconfigureQueues(step.reconfigure);
    if ('node' in step) {
      return this.jvm.sendCommand('setNodeState', { host: step.node, state: step.becomes, healthReport: step.report });
    }
    await this.jvm.sendCommand('submitApplication', step);
    await this.requestContainers(step.app, step.asks ?? []);
  }

  private requestContainers(app: string, containerRequests: ContainerRequest[]): Promise<void> {
    const requests = containerRequests.flatMap((request) => buildResourceRequests(request, this.nextPriority++));
    return this.jvm.sendCommand('enqueueRequests', { app, requests });
  }

  private async reconfigureQueues(changedProperties: Properties): Promise<void> {
    this.capacityProperties = { ...this.capacityProperties, ...changedProperties };
    await writeCapacitySchedulerXml(this.configDirectory, this.capacityProperties);
    await this.jvm.sendCommand('refreshQueues');
  }
}
