import module java.base;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.api.protocolrecords.RefreshQueuesRequest;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler;

/**
 * Runs a ResourceManager with the configuration files in the working directory. Each line on stdin is a JSON request,
 * and gets one line of JSON on stdout. Only "runUntilStable" sends heartbeats, so the state is constant between requests.
 */
class Driver {
  private static final int MAX_ITERATIONS = 5000;

  private final LabResourceManager resourceManager = new LabResourceManager();
  private final NodeManagers nodeManagers = new NodeManagers(resourceManager);
  private final ApplicationMasters applicationMasters = new ApplicationMasters(resourceManager);

  static void main() throws Exception {
    // Hadoop loads its configuration through the context class loader. A directory on the class path would disable the AOT cache.
    Thread.currentThread().setContextClassLoader(new URLClassLoader(new URL[] {Path.of("").toUri().toURL()}));
    PrintStream responses = System.out;
    System.setOut(System.err);
    ObjectMapper json = new ObjectMapper().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);
    Driver driver = new Driver();
    for (String line; (line = IO.readln()) != null; ) {
      try {
        responses.println(json.writeValueAsString(Map.of("result", driver.handleRequest(json.readTree(line)))));
      } catch (Exception | LinkageError error) {
        error.printStackTrace();
        responses.println(json.writeValueAsString(Map.of("error", error.toString())));
      }
    }
    // stdin is closed. The ResourceManager's non-daemon threads would keep the JVM running.
    Runtime.getRuntime().halt(0);
  }

  private Object handleRequest(JsonNode request) throws Exception {
    String app = request.path("app").asText();
    String host = request.path("host").asText();
    switch (request.get("command").asText()) {
      case "startResourceManager" -> {
        resourceManager.init(new YarnConfiguration());
        resourceManager.start();
      }
      case "addLabels" -> nodeManagers.addLabels(request.get("labels"));
      case "registerNodes" -> {
        for (JsonNode node : request.get("nodes")) nodeManagers.registerNode(node);
        resourceManager.drainEvents();
      }
      case "setNodeState" -> nodeManagers.setNodeState(host, request.get("state").asText(), request.path("healthReport").asText());
      case "relabelNode" -> nodeManagers.relabelNode(host, request.get("label").asText());
      case "resizeNode" -> nodeManagers.resizeNode(host, request.get("size"));
      case "refreshQueues" -> resourceManager.getRMContext().getRMAdminService().refreshQueues(RefreshQueuesRequest.newInstance());
      case "submitApplication" -> applicationMasters.submitApplication(request);
      case "enqueueRequests" -> applicationMasters.enqueueRequests(app, request.get("requests"));
      case "killApplication" -> applicationMasters.killApplication(app);
      case "runUntilStable" -> runUntilStable(request.get("stableIterations").asInt());
      case "getApplicationStatus" -> {
        return applicationMasters.getStatus(app);
      }
      case "getInternalState" -> {
        return new InternalState(resourceManager).serializeState();
      }
      default -> throw new IllegalArgumentException("Unknown command in the request " + request);
    }
    return true;
  }

  /** Sends heartbeats until `stableIterations` consecutive iterations change no node. */
  private void runUntilStable(int stableIterations) throws Exception {
    resourceManager.drainEvents();
    Object previousNodes = new InternalState(resourceManager).serializeNodes();
    for (int iteration = 0, unchangedCount = 0; unchangedCount < stableIterations; iteration++) {
      if (iteration == MAX_ITERATIONS) throw new IllegalStateException("Allocations still change after " + MAX_ITERATIONS + " heartbeats per node");
      applicationMasters.sendHeartbeats();
      if (resourceManager.getResourceScheduler() instanceof FairScheduler fair) fair.update();
      nodeManagers.sendHeartbeats();
      Object currentNodes = new InternalState(resourceManager).serializeNodes();
      unchangedCount = currentNodes.equals(previousNodes) ? unchangedCount + 1 : 0;
      previousNodes = currentNodes;
    }
  }
}
