import module java.base;

import com.fasterxml.jackson.databind.JsonNode;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.protocolrecords.*;
import org.apache.hadoop.yarn.api.records.*;
import org.apache.hadoop.yarn.api.resource.PlacementConstraints;
import org.apache.hadoop.yarn.security.AMRMTokenIdentifier;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.*;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.*;
import org.apache.hadoop.yarn.util.Records;

/** Simulated clients and ApplicationMasters. They call in process the services that real ones call by RPC. */
class ApplicationMasters {
  private static final Set<RMAppState> TRANSIENT_APP_STATES =
      Set.of(RMAppState.NEW, RMAppState.NEW_SAVING, RMAppState.SUBMITTED, RMAppState.FINAL_SAVING, RMAppState.KILLING);
  private static final Set<RMAppAttemptState> TRANSIENT_ATTEMPT_STATES = Set.of(RMAppAttemptState.NEW, RMAppAttemptState.ALLOCATED,
      RMAppAttemptState.ALLOCATED_SAVING, RMAppAttemptState.LAUNCHED_UNMANAGED_SAVING, RMAppAttemptState.FINAL_SAVING);

  private static class ApplicationMaster {
    RMApp app;
    int responseId;
    final List<JsonNode> queuedRequests = new ArrayList<>();
    final List<Map<String, Object>> containers = new ArrayList<>();
    String rejectionMessage;
  }

  private final LabResourceManager resourceManager;
  private final Map<String, ApplicationMaster> masters = new LinkedHashMap<>();

  ApplicationMasters(LabResourceManager resourceManager) {
    this.resourceManager = resourceManager;
  }

  void submitApplication(JsonNode spec) throws Exception {
    ApplicationSubmissionContext context = Records.newRecord(ApplicationSubmissionContext.class);
    context.setApplicationId(resourceManager.getClientRMService().getNewApplication(GetNewApplicationRequest.newInstance()).getApplicationId());
    context.setApplicationName(spec.get("app").asText());
    context.setQueue(spec.get("queue").asText());
    context.setMaxAppAttempts(1);
    context.setAMContainerSpec(Records.newRecord(ContainerLaunchContext.class));
    context.setUnmanagedAM(!spec.has("master"));
    if (spec.has("master")) context.setResource(Amounts.parseResource(spec.get("master")));
    if (spec.has("label")) context.setNodeLabelExpression(spec.get("label").asText());
    ApplicationMaster master = new ApplicationMaster();
    masters.put(spec.get("app").asText(), master);
    try {
      runAsUser(spec.get("user").asText(), () -> resourceManager.getClientRMService().submitApplication(SubmitApplicationRequest.newInstance(context)));
      master.app = resourceManager.getRMContext().getRMApps().get(context.getApplicationId());
      waitForStableState(master.app);
    } catch (Exception error) {
      master.rejectionMessage = formatRootCause(error);
    }
  }

  /** Adds `requests` to the next allocate call, which is sent once the ApplicationMaster is running. */
  void enqueueRequests(String name, JsonNode requests) {
    requests.forEach(masters.get(name).queuedRequests::add);
  }

  void killApplication(String name) throws Exception {
    RMApp app = masters.remove(name).app;
    if (app == null) return;
    runAsUser(app.getUser(), () -> resourceManager.getClientRMService().forceKillApplication(KillApplicationRequest.newInstance(app.getApplicationId())));
    waitForStableState(app);
  }

  Map<String, Object> getStatus(String name) {
    ApplicationMaster master = masters.get(name);
    Map<String, Object> status = new HashMap<>(Map.of("containers", master.containers));
    if (master.app != null) status.put("id", master.app.getApplicationId().toString());
    if (master.app != null && master.app.getState() == RMAppState.FAILED) status.put("rejectionMessage", master.app.getDiagnostics().toString());
    if (master.rejectionMessage != null) status.put("rejectionMessage", master.rejectionMessage);
    return status;
  }

  /** Registers each launched ApplicationMaster, sends its queued requests and records its allocated containers. */
  void sendHeartbeats() throws Exception {
    for (ApplicationMaster master : masters.values()) {
      if (master.app == null) continue;
      waitForStableState(master.app);
      RMAppAttempt attempt = master.app.getCurrentAppAttempt();
      if (attempt == null) continue;
      if (attempt.getAppAttemptState() == RMAppAttemptState.LAUNCHED) {
        runAsAttempt(attempt, () -> resourceManager.getApplicationMasterService().registerApplicationMaster(RegisterApplicationMasterRequest.newInstance("", 0, "")));
        resourceManager.drainEvents();
      }
      if (attempt.getAppAttemptState() == RMAppAttemptState.RUNNING) sendAllocateRequest(master, attempt);
    }
  }

  private void sendAllocateRequest(ApplicationMaster master, RMAppAttempt attempt) {
    List<ResourceRequest> resourceRequests = new ArrayList<>();
    List<SchedulingRequest> schedulingRequests = new ArrayList<>();
    for (JsonNode spec : master.queuedRequests) {
      if (spec.has("attribute")) schedulingRequests.add(parseSchedulingRequest(spec));
      else resourceRequests.add(parseResourceRequest(spec));
    }
    master.queuedRequests.clear();
    AllocateRequest request = AllocateRequest.newInstance(master.responseId, 0, resourceRequests, List.of(), null);
    if (!schedulingRequests.isEmpty()) request.setSchedulingRequests(schedulingRequests);
    try {
      AllocateResponse response = runAsAttempt(attempt, () -> resourceManager.getApplicationMasterService().allocate(request));
      master.responseId = response.getResponseId();
      for (Container container : response.getAllocatedContainers()) {
        master.containers.add(Map.of("host", container.getNodeId().getHost(), "size", Amounts.serializeResource(container.getResource())));
      }
    } catch (Exception error) {
      master.rejectionMessage = formatRootCause(error);
    }
  }

  private static ResourceRequest parseResourceRequest(JsonNode spec) {
    return ResourceRequest.newInstance(Priority.newInstance(spec.get("priority").asInt()), spec.get("resourceName").asText(),
        Amounts.parseResource(spec.get("shape")), spec.get("count").asInt(), spec.get("relaxLocality").asBoolean(), spec.path("label").textValue());
  }

  private static SchedulingRequest parseSchedulingRequest(JsonNode spec) {
    JsonNode attribute = spec.get("attribute");
    return SchedulingRequest.newBuilder()
        .priority(Priority.newInstance(spec.get("priority").asInt()))
        .resourceSizing(ResourceSizing.newInstance(spec.get("count").asInt(), Amounts.parseResource(spec.get("shape"))))
        .placementConstraintExpression(PlacementConstraints.targetNodeAttribute(PlacementConstraints.NODE, NodeAttributeOpCode.EQ,
            PlacementConstraints.PlacementTargets.nodeAttribute(attribute.get("name").asText(), attribute.get("value").asText())).build())
        .build();
  }

  /** Polls until `app` leaves the transient states: the state store has its own thread, which drainEvents does not wait for. */
  private void waitForStableState(RMApp app) throws InterruptedException {
    for (resourceManager.drainEvents(); hasTransientState(app); resourceManager.drainEvents()) Thread.sleep(1);
    resourceManager.drainEvents();
  }

  private static boolean hasTransientState(RMApp app) {
    RMAppAttempt attempt = app.getCurrentAppAttempt();
    return TRANSIENT_APP_STATES.contains(app.getState()) || attempt != null && TRANSIENT_ATTEMPT_STATES.contains(attempt.getAppAttemptState());
  }

  private static <T> T runAsUser(String user, PrivilegedExceptionAction<T> action) throws Exception {
    return UserGroupInformation.createRemoteUser(user).doAs(action);
  }

  private static <T> T runAsAttempt(RMAppAttempt attempt, PrivilegedExceptionAction<T> action) throws Exception {
    UserGroupInformation caller = UserGroupInformation.createRemoteUser(attempt.getAppAttemptId().toString());
    caller.addTokenIdentifier(new AMRMTokenIdentifier(attempt.getAppAttemptId(), 0));
    return caller.doAs(action);
  }

  private static String formatRootCause(Throwable error) {
    return error.getCause() == null ? error.toString() : formatRootCause(error.getCause());
  }
}
