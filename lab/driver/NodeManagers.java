import module java.base;

import com.fasterxml.jackson.databind.JsonNode;
import org.apache.hadoop.net.CachedDNSToSwitchMapping;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.yarn.api.records.*;
import org.apache.hadoop.yarn.server.api.protocolrecords.*;
import org.apache.hadoop.yarn.server.api.records.*;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.*;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.*;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerNode;
import org.apache.hadoop.yarn.util.YarnVersionInfo;

/** Simulated NodeManagers: they register and send heartbeats, and start no processes. */
public class NodeManagers {
  private static final int PORT = 8041;
  private static final ResourceUtilization ZERO_UTILIZATION = ResourceUtilization.newInstance(0, 0, 0);
  private static final Map<String, String> RACK_BY_HOST = new ConcurrentHashMap<>();

  /** Maps hosts to racks. The value of net.topology.node.switch.mapping.impl. */
  public static class RackMapping extends CachedDNSToSwitchMapping {
    public RackMapping() {
      super(null);
    }

    @Override
    public List<String> resolve(List<String> hosts) {
      return hosts.stream().map(host -> RACK_BY_HOST.getOrDefault(host, "/default-rack")).toList();
    }
  }

  private static class Node {
    NodeId id;
    RegisterNodeManagerResponse registration;
    int responseId;
    /** Empty while the node is healthy. */
    String healthReport = "";
    /** From the last heartbeat response. The ResourceManager releases their resources when a heartbeat reports them COMPLETE. */
    List<ContainerId> containersToCleanUp = List.of();
  }

  private final LabResourceManager resourceManager;
  private final Map<String, Node> activeNodes = new LinkedHashMap<>();

  NodeManagers(LabResourceManager resourceManager) {
    this.resourceManager = resourceManager;
  }

  void addLabels(JsonNode labels) throws Exception {
    List<NodeLabel> nodeLabels = new ArrayList<>();
    labels.fieldNames().forEachRemaining(
        name -> nodeLabels.add(NodeLabel.newInstance(name, labels.get(name).asText().equals("exclusive"))));
    resourceManager.getRMContext().getNodeLabelManager().addToCluserNodeLabels(nodeLabels);
  }

  void registerNode(JsonNode spec) throws Exception {
    String host = spec.get("host").asText();
    NetUtils.addStaticResolution(host, "127.0.0.1");
    if (spec.has("rack")) RACK_BY_HOST.put(host, spec.get("rack").asText());
    Node node = new Node();
    node.id = NodeId.newInstance(host, PORT);
    if (spec.has("label")) relabelNode(host, spec.get("label").asText());
    node.registration = resourceManager.getResourceTrackerService().registerNodeManager(RegisterNodeManagerRequest.newInstance(
        node.id, PORT + 1, Amounts.parseResource(spec.get("size")), YarnVersionInfo.getVersion(), List.of(), List.of()));
    if (node.registration.getNodeAction() != NodeAction.NORMAL) throw new IllegalStateException(node.registration.getDiagnosticsMessage());
    activeNodes.put(host, node);
    if (spec.has("attributes")) setAttributes(host, spec.get("attributes"));
  }

  void relabelNode(String host, String label) throws Exception {
    resourceManager.getRMContext().getNodeLabelManager().replaceLabelsOnNode(Map.of(NodeId.newInstance(host, PORT), Set.of(label)));
  }

  /** The overcommit timeout is -1, so containers that exceed `size` keep running. */
  void resizeNode(String host, JsonNode size) {
    resourceManager.dispatchEvent(new RMNodeResourceUpdateEvent(activeNodes.get(host).id, ResourceOption.newInstance(Amounts.parseResource(size), -1)));
  }

  private void setAttributes(String host, JsonNode values) throws Exception {
    Set<NodeAttribute> attributes = new HashSet<>();
    values.fieldNames().forEachRemaining(name -> attributes.add(
        NodeAttribute.newInstance(NodeAttribute.PREFIX_CENTRALIZED, name, NodeAttributeType.STRING, values.get(name).asText())));
    resourceManager.drainEvents();
    resourceManager.getRMContext().getNodeAttributesManager().addNodeAttributes(Map.of(host, attributes));
  }

  void setNodeState(String host, String state, String healthReport) throws Exception {
    Node node = activeNodes.get(host);
    switch (state) {
      case "unhealthy" -> node.healthReport = healthReport;
      case "decommissioning" -> resourceManager.dispatchEvent(new RMNodeDecommissioningEvent(node.id, -1));
      case "decommissioned" -> resourceManager.dispatchEvent(new RMNodeEvent(activeNodes.remove(host).id, RMNodeEventType.DECOMMISSION));
      case "lost" -> resourceManager.dispatchEvent(new RMNodeEvent(activeNodes.remove(host).id, RMNodeEventType.EXPIRE));
      case "shutdown" -> resourceManager.getResourceTrackerService()
          .unRegisterNodeManager(UnRegisterNodeManagerRequest.newInstance(activeNodes.remove(host).id));
      default -> throw new IllegalArgumentException("Unknown node state " + state);
    }
  }

  /** Sends one heartbeat per node, in registration order, so that runs are deterministic. */
  void sendHeartbeats() throws Exception {
    for (Node node : List.copyOf(activeNodes.values())) {
      NodeHealthStatus health = NodeHealthStatus.newInstance(node.healthReport.isEmpty(), node.healthReport, System.currentTimeMillis());
      NodeStatus status = NodeStatus.newInstance(node.id, node.responseId, listContainerStatuses(node), List.of(), health, ZERO_UTILIZATION, ZERO_UTILIZATION, null);
      NodeHeartbeatResponse response = resourceManager.getResourceTrackerService().nodeHeartbeat(NodeHeartbeatRequest.newInstance(
          status, node.registration.getContainerTokenMasterKey(), node.registration.getNMTokenMasterKey(), null));
      node.responseId = response.getResponseId();
      node.containersToCleanUp = response.getContainersToCleanup();
      if (response.getNodeAction() != NodeAction.NORMAL) activeNodes.remove(node.id.getHost());
      resourceManager.drainEvents();
    }
  }

  private List<ContainerStatus> listContainerStatuses(Node node) {
    SchedulerNode schedulerNode = resourceManager.getResourceScheduler().getSchedulerNode(node.id);
    if (schedulerNode == null) return List.of();
    return schedulerNode.getCopiedListOfRunningContainers().stream()
        .filter(container -> container.getState() != RMContainerState.ALLOCATED)
        .map(RMContainer::getContainerId)
        .map(id -> ContainerStatus.newInstance(id, node.containersToCleanUp.contains(id) ? ContainerState.COMPLETE : ContainerState.RUNNING, "", 0))
        .toList();
  }
}
