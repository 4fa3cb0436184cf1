import type { DemoOptions } from '../../demo/cluster.ts';

export interface Dataset {
  kind: 'mesos' | 'yarn';
  /** For the demo generator. */
  options?: DemoOptions;
  /** A directory of a master's gzipped responses. If set, it is replicated five times and replaces the generator. */
  recordingDirectory?: string;
}

export type ClusterCommand =
  /** Builds the responses of all previously requested paths for this number of time steps. */
  | { prepareStepCount: number }
  /** Selects the time step to serve. */
  | { serveStep: number };

/** The cluster process sends this message when it starts listening and after each command. */
export interface ClusterProcessStatus {
  port: number;
  /** The number of successful requests, by path and query string. */
  requestCounts: Record<string, number>;
}

/** The path prefix of Marathon's endpoints, as on DC/OS. */
export const MARATHON_PREFIX = '/marathon';
