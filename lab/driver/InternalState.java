import module java.base;

import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.*;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.*;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.*;
import org.apache.hadoop.yarn.util.resource.Resources;

/** Serializes the scheduler's internal state from its objects, bypassing the REST API. The keys are those of a recording's `internal`. */
class InternalState {
  private final AbstractYarnScheduler<?, ?> scheduler;
  private final Set<String> labels = new TreeSet<>(Set.of(""));

  InternalState(LabResourceManager resourceManager) {
    scheduler = (AbstractYarnScheduler<?, ?>) resourceManager.getResourceScheduler();
    labels.addAll(resourceManager.getRMContext().getNodeLabelManager().getClusterNodeLabelNames());
  }

  Map<String, Object> serializeState() {
    Map<String, Object> queues = new TreeMap<>();
    switch (scheduler) {
      case CapacityScheduler capacity -> addQueue(capacity.getRootQueue(), queues);
      case FairScheduler fair -> {
        for (FSQueue queue : fair.getQueueManager().getQueues()) {
          Resource pending = queue.getMetrics().getPendingResources();
          queues.put(queue.getName(), Map.of("", serializeUsage(queue.getResourceUsage(), queue.getReservedResource(), pending)));
        }
      }
      default -> { /* The FIFO scheduler has no queue hierarchy. */ }
    }
    return Map.of("partitions", serializePartitions(), "queues", queues, "nodes", serializeNodes(), "apps", serializeApplications());
  }

  private Map<String, Object> serializePartitions() {
    Map<String, List<SchedulerNode>> nodesByPartition =
        scheduler.getNodeTracker().getAllNodes().stream().collect(Collectors.groupingBy(SchedulerNode::getPartition));
    Map<String, Object> partitions = new TreeMap<>();
    for (String label : labels) {
      List<SchedulerNode> nodes = nodesByPartition.getOrDefault(label, List.of());
      Resource total = Resource.newInstance(0, 0), allocated = Resource.newInstance(0, 0), reserved = Resource.newInstance(0, 0);
      for (SchedulerNode node : nodes) {
        Resources.addTo(total, node.getTotalResource());
        Resources.addTo(allocated, node.getAllocatedResource());
        Resources.addTo(reserved, getReservedResource(node));
      }
      Map<String, Object> fields = serializeUsage(allocated, reserved, getPendingResource(label));
      fields.put("total", Amounts.serializeResource(total));
      fields.put("nodes", nodes.size());
      partitions.put(label, fields);
    }
    return partitions;
  }

  private Resource getPendingResource(String label) {
    if (scheduler instanceof CapacityScheduler capacity) return capacity.getRootQueue().getQueueResourceUsage().getPending(label);
    return label.isEmpty() ? scheduler.getRootQueueMetrics().getPendingResources() : Resources.none();
  }

  private void addQueue(CSQueue queue, Map<String, Object> queues) {
    ResourceUsage usage = queue.getQueueResourceUsage();
    Map<String, Object> byPartition = new TreeMap<>();
    for (String label : labels) {
      Resource reserved = usage.getReserved(label);
      Map<String, Object> fields = serializeUsage(Resources.subtract(usage.getUsed(label), reserved), reserved, usage.getPending(label));
      fields.put("guarantee", Amounts.serializeResource(queue.getEffectiveCapacity(label)));
      fields.put("maximum", Amounts.serializeResource(queue.getEffectiveMaxCapacity(label)));
      byPartition.put(label, fields);
    }
    queues.put(queue.getQueuePath(), byPartition);
    if (queue.getChildQueues() != null) queue.getChildQueues().forEach(child -> addQueue(child, queues));
  }

  Map<String, Object> serializeNodes() {
    Map<String, Object> nodes = new TreeMap<>();
    for (SchedulerNode node : scheduler.getNodeTracker().getAllNodes()) {
      nodes.put(node.getNodeID().getHost(), Map.of(
          "partition", node.getPartition(),
          "total", Amounts.serializeResource(node.getTotalResource()),
          "allocated", Amounts.serializeResource(node.getAllocatedResource()),
          "reserved", Amounts.serializeResource(getReservedResource(node))));
    }
    return nodes;
  }

  private Map<String, Object> serializeApplications() {
    Map<String, Object> apps = new TreeMap<>();
    scheduler.getSchedulerApplications().forEach((id, app) -> {
      SchedulerApplicationAttempt attempt = app.getCurrentAppAttempt();
      if (attempt == null || attempt.isStopped()) return;
      AppSchedulingInfo info = attempt.getAppSchedulingInfo();
      int pendingCount = info.getSchedulerKeys().stream().mapToInt(attempt::getOutstandingAsksCount).sum();
      apps.put(id.toString(), Map.of("containers", attempt.getLiveContainers().size(), "pendingContainers", pendingCount));
    });
    return apps;
  }

  private static Resource getReservedResource(SchedulerNode node) {
    RMContainer container = node.getReservedContainer();
    return container == null ? Resources.none() : container.getReservedResource();
  }

  private static Map<String, Object> serializeUsage(Resource allocated, Resource reserved, Resource pending) {
    return new TreeMap<>(Map.of(
        "allocated", Amounts.serializeResource(allocated),
        "reserved", Amounts.serializeResource(reserved),
        "pending", Amounts.serializeResource(pending)));
  }
}
