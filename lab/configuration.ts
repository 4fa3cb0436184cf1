import { writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Properties, Scenario } from '../src/core/adapters/yarn/testing/scenario.ts';

const SCHEDULER_CLASSES = {
  capacity: 'capacity.CapacityScheduler',
  fair: 'fair.FairScheduler',
  fifo: 'fifo.FifoScheduler',
};
const WEEK_MS = 7 * 24 * 3600 * 1000;

function formatPropertiesXml(properties: Properties, prefix = ''): string {
  const elements = Object.entries(properties).map(
    ([name, value]) => `<property><name>${prefix}${name}</name><value><![CDATA[${value}]]></value></property>`,
  );
  return `<configuration>\n${elements.join('\n')}\n</configuration>\n`;
}

/** Binds every listener to loopback. The RPC services use port 0, since no client connects to them. */
export function buildAddressProperties(webPort: number, suffix = ''): Properties {
  const services = ['address', 'scheduler.address', 'resource-tracker.address', 'admin.address'];
  return {
    [`yarn.resourcemanager.hostname${suffix}`]: '127.0.0.1',
    [`yarn.resourcemanager.webapp.address${suffix}`]: `127.0.0.1:${webPort}`,
    ...Object.fromEntries(services.map((service) => [`yarn.resourcemanager.${service}${suffix}`, '127.0.0.1:0'])),
  };
}

function buildYarnSiteProperties(directory: string, scenario: Scenario, webPort: number): Properties {
  return {
    ...buildAddressProperties(webPort),
    'yarn.resourcemanager.bind-host': '127.0.0.1',
    'yarn.resourcemanager.scheduler.class': `org.apache.hadoop.yarn.server.resourcemanager.scheduler.${SCHEDULER_CLASSES[scenario.scheduler]}`,
    'hadoop.tmp.dir': directory,
    'hadoop.security.group.mapping': 'org.apache.hadoop.security.NullGroupsMapping',
    'net.topology.node.switch.mapping.impl': 'NodeManagers$RackMapping',
    'yarn.node-labels.enabled': scenario.labels !== undefined,
    'yarn.node-labels.fs-store.root-dir': pathToFileURL(join(directory, 'labels')).href,
    'yarn.node-attribute.fs-store.root-dir': pathToFileURL(join(directory, 'attributes')).href,
    // Heartbeats are sent only during a step, so nothing may expire between steps.
    'yarn.nm.liveness-monitor.expiry-interval-ms': WEEK_MS,
    'yarn.am.liveness-monitor.expiry-interval-ms': WEEK_MS,
    'yarn.resourcemanager.rm.container-allocation.expiry-interval-ms': WEEK_MS,
    'yarn.resourcemanager.nm-tokens.master-key-rolling-interval-secs': WEEK_MS,
    'yarn.resourcemanager.container-tokens.master-key-rolling-interval-secs': WEEK_MS,
    'yarn.resourcemanager.am-rm-tokens.master-key-rolling-interval-secs': WEEK_MS,
    ...scenario.site,
  };
}

export async function writeCapacitySchedulerXml(directory: string, capacity: Properties = {}): Promise<void> {
  // Hadoop 3.5 schedules asynchronously by default, which makes the order of allocations nondeterministic.
  const properties = { 'schedule-asynchronously.enable': false, ...capacity };
  await writeFile(
    join(directory, 'capacity-scheduler.xml'),
    formatPropertiesXml(properties, 'yarn.scheduler.capacity.'),
  );
}

export async function writeJvmFiles(directory: string): Promise<void> {
  const log4jProperties = [
    'log4j.rootLogger=WARN,err',
    'log4j.appender.err=org.apache.log4j.ConsoleAppender',
    'log4j.appender.err.target=System.err',
    'log4j.appender.err.layout=org.apache.log4j.SimpleLayout',
  ];
  await writeFile(join(directory, 'log4j.properties'), log4jProperties.join('\n'));
  // The JVM's only name service, so that the simulated host names are never sent to DNS.
  await writeFile(join(directory, 'hosts'), `127.0.0.1 localhost ${hostname()}\n`);
}

/** Writes the Hadoop configuration files, with each property in its standard file. */
export async function writeConfiguration(directory: string, scenario: Scenario, webPort: number): Promise<void> {
  const files = {
    'core-site.xml': formatPropertiesXml({}),
    'yarn-site.xml': formatPropertiesXml(buildYarnSiteProperties(directory, scenario, webPort)),
    'resource-types.xml': formatPropertiesXml(scenario.resourceTypes ?? {}),
    'fair-scheduler.xml': `<allocations>${scenario.allocations ?? ''}</allocations>\n`,
    'hadoop-metrics2.properties': '*.periodMillis=100\n',
  };
  await Promise.all(Object.entries(files).map(([name, text]) => writeFile(join(directory, name), text)));
  await writeCapacitySchedulerXml(directory, scenario.capacity);
  await writeJvmFiles(directory);
}
