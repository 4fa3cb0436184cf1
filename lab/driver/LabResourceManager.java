import module java.base;

import org.apache.hadoop.yarn.event.AbstractEvent;
import org.apache.hadoop.yarn.event.AsyncDispatcher;
import org.apache.hadoop.yarn.event.Dispatcher;
import org.apache.hadoop.yarn.event.Event;
import org.apache.hadoop.yarn.event.EventHandler;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.server.resourcemanager.amlauncher.AMLauncherEvent;
import org.apache.hadoop.yarn.server.resourcemanager.amlauncher.AMLauncherEventType;
import org.apache.hadoop.yarn.server.resourcemanager.amlauncher.ApplicationMasterLauncher;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptEventType;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.SchedulerEvent;

/** An unmodified ResourceManager, except that its event queue can be drained and it connects to no NodeManager. */
class LabResourceManager extends ResourceManager {
  private enum MarkerType { END }

  private static class EndMarker extends AbstractEvent<MarkerType> {
    final CompletableFuture<Boolean> isLastEvent = new CompletableFuture<>();

    EndMarker() {
      super(MarkerType.END);
    }
  }

  @Override
  protected Dispatcher createDispatcher() {
    BlockingQueue<Event> events = new LinkedBlockingQueue<>();
    AsyncDispatcher dispatcher = new AsyncDispatcher(events);
    dispatcher.register(MarkerType.class, (EventHandler<EndMarker>) marker -> marker.isLastEvent.complete(events.isEmpty()));
    return dispatcher;
  }

  /** Scheduler events share the main queue, so that one drain covers both. */
  @Override
  protected EventHandler<SchedulerEvent> createSchedulerEventDispatcher() {
    return event -> getResourceScheduler().handle(event);
  }

  @Override
  protected ApplicationMasterLauncher createAMLauncher() {
    return new ApplicationMasterLauncher(getRMContext()) {
      @Override
      public void handle(AMLauncherEvent event) {
        if (event.getType() == AMLauncherEventType.LAUNCH) {
          dispatchEvent(new RMAppAttemptEvent(event.getAppAttempt().getAppAttemptId(), RMAppAttemptEventType.LAUNCHED));
        }
      }
    };
  }

  void dispatchEvent(Event<?> event) {
    getRMContext().getDispatcher().getEventHandler().handle(event);
  }

  /** Blocks until the queued events, and all events that they cause, are handled. */
  void drainEvents() {
    EndMarker marker;
    do {
      marker = new EndMarker();
      dispatchEvent(marker);
    } while (!marker.isLastEvent.join());
  }
}
