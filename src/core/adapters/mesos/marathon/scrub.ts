/** A queue entry embeds the app's definition. Its environment, command, labels and secrets must not leave the server. */
import {
  createObjectFilter,
  keepItems,
  keepPrimitive,
  mapKeysToFilter,
  type ValueFilter,
} from '../../../model/allow-list.ts';
import { createScrubber } from '../wire/scrub.ts';

const filterPrimitives = keepItems(keepPrimitive);
const filterResources = createObjectFilter('cpus mem disk gpus');
const filterHostPorts = keepItems(createObjectFilter('hostPort'));
const filterVolumes = keepItems(createObjectFilter('', { persistent: createObjectFilter('size type') }));
const filterPodConstraint = createObjectFilter('fieldName operator value');

/** An app's constraint is an array, and a pod's is an object. */
const filterConstraint: ValueFilter = (value) => filterPrimitives(value) ?? filterPodConstraint(value);

const PLACEMENT_FILTERS = { constraints: keepItems(filterConstraint), acceptedResourceRoles: filterPrimitives };

/** Apps and pods share one allow-list, because Marathon has been observed to return a pod under the key `app`. */
const filterDefinition = createObjectFilter('id role instances cpus mem disk gpus requirePorts', {
  ...PLACEMENT_FILTERS,
  ports: filterPrimitives,
  portDefinitions: keepItems(createObjectFilter('port')),
  container: createObjectFilter('', {
    portMappings: filterHostPorts,
    docker: createObjectFilter('', { portMappings: filterHostPorts }),
    volumes: filterVolumes,
  }),
  containers: keepItems(createObjectFilter('', { resources: filterResources, endpoints: filterHostPorts })),
  executorResources: filterResources,
  scheduling: createObjectFilter('', { placement: createObjectFilter('', PLACEMENT_FILTERS) }),
  scaling: createObjectFilter('instances'),
  volumes: filterVolumes,
});

const filterQueueEntry = createObjectFilter('count role since', {
  ...mapKeysToFilter('app pod', filterDefinition),
  delay: createObjectFilter('overdue timeLeftSeconds'),
  processedOffersSummary: createObjectFilter('processedOffersCount unusedOffersCount', {
    rejectSummaryLastOffers: keepItems(createObjectFilter('reason declined')),
  }),
});

export const scrubQueue = createScrubber(
  'queue',
  'queue',
  createObjectFilter('', { queue: keepItems(filterQueueEntry) }),
);

export const scrubMarathonInfo = createScrubber(
  'info',
  'marathon_config',
  createObjectFilter('frameworkId version', {
    marathon_config: createObjectFilter('mesos_role maintenance_mode', { features: filterPrimitives }),
  }),
);
