# Replicas report the same figures, so each rule aggregates them into one alert.
# A stale cluster's figures are absent: only the first two rules can fire for it.
groups:
  - name: vacancy
    rules:
      - alert: VacancyDown
        expr: absent(up{job="vacancy"} == 1)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No Vacancy server responds, so no capacity alert can fire.

      - alert: VacancyClusterStale
        expr: min by (cluster) (vacancy_cluster_stale) == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Vacancy cannot read {{ $labels.cluster }}; its page or "vacancy doctor" gives the cause.

      - alert: VacancyEndpointFailing
        expr: max by (cluster, endpoint) (vacancy_cluster_endpoint_up) == 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.endpoint }} endpoint of {{ $labels.cluster }} fails, so some figures are unknown.

      - alert: VacancyNoRoomForShape
        expr: max by (cluster, shape) (vacancy_shape_fits) == 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: No {{ $labels.shape }} task fits on {{ $labels.cluster }}.

      - alert: VacancyShapeUnknown
        expr: max by (cluster, shape) (vacancy_shape_known) == 0
        for: 30m
        labels: { severity: info }
        annotations:
          summary: The fit of {{ $labels.shape }} on {{ $labels.cluster }} is unknown; /api/report says why.

      - alert: VacancyNodesNeeded
        expr: max by (cluster, partition) (vacancy_partition_nodes_to_add) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Partition {{ or $labels.partition "(default)" }} of {{ $labels.cluster }} needs {{ $value }} more nodes for its pending demand.

      - alert: VacancyDemandHeldByShare
        expr: max by (cluster, partition) (vacancy_partition_nodes_to_lift_limits - vacancy_partition_nodes_to_add) > 0
        for: 30m
        labels: { severity: info }
        annotations:
          summary: A queue or user limit holds demand in partition {{ or $labels.partition "(default)" }} of {{ $labels.cluster }}; raising it needs no nodes.

      - alert: VacancyDemandBlockedByLimit
        expr: max by (cluster, partition) (vacancy_partition_pending_blocked{resource="mem"}) > 0
        for: 30m
        labels: { severity: info }
        annotations:
          summary: "{{ $value | humanize1024 }}B of demand on {{ $labels.cluster }} waits on a limit that more nodes would not lift."

      - alert: VacancyWaitingBesideIdle
        expr: |
          max by (cluster) (vacancy_cluster_idle{resource="cpus"} / vacancy_cluster_capacity{resource="cpus"}) > 0.3
          and max by (cluster) (vacancy_cluster_pending{resource="cpus"}) > 0
        for: 30m
        labels: { severity: info }
        annotations:
          summary: Tasks wait on {{ $labels.cluster }} while {{ $value | humanizePercentage }} of its CPUs are idle.
