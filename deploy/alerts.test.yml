# promtool test rules alerts.test.yml
rule_files: [alerts.yml]

tests:
  - name: one replica is enough
    interval: 1m
    input_series:
      - { series: 'up{job="vacancy",instance="a"}', values: 0x30 }
      - { series: 'up{job="vacancy",instance="b"}', values: 1x10 0x20 }
    alert_rule_test:
      - { alertname: VacancyDown, eval_time: 10m }
      - alertname: VacancyDown
        eval_time: 17m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: No Vacancy server responds, so no capacity alert can fire.

  - name: an election raises no alert, and an outage is not reported as a full cluster
    interval: 1m
    input_series:
      - { series: 'vacancy_cluster_stale{cluster="prod"}', values: 0 1 1 0 0 1x40 }
      - { series: 'vacancy_shape_fits{cluster="prod",shape="web"}', values: 20 stale _ 20 20 stale }
    alert_rule_test:
      - { alertname: VacancyClusterStale, eval_time: 2m }
      - { alertname: VacancyNoRoomForShape, eval_time: 40m }
      - alertname: VacancyClusterStale
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, cluster: prod }
            exp_annotations:
              summary: Vacancy cannot read prod; its page or "vacancy doctor" gives the cause.

  - name: two replicas raise one alert for a shape
    interval: 1m
    input_series:
      - { series: 'vacancy_shape_fits{cluster="prod",shape="web",instance="a"}', values: 0x40 }
      - { series: 'vacancy_shape_fits{cluster="prod",shape="web",instance="b"}', values: 0x40 }
      - { series: 'vacancy_shape_fits{cluster="prod",shape="small",instance="a"}', values: 3x40 }
      - { series: 'vacancy_shape_known{cluster="prod",shape="web"}', values: 1x40 }
      - { series: 'vacancy_shape_known{cluster="prod",shape="typo"}', values: 0x40 }
    alert_rule_test:
      - { alertname: VacancyNoRoomForShape, eval_time: 14m }
      - alertname: VacancyNoRoomForShape
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: warning, cluster: prod, shape: web }
            exp_annotations:
              summary: No web task fits on prod.
      - alertname: VacancyShapeUnknown
        eval_time: 31m
        exp_alerts:
          - exp_labels: { severity: info, cluster: prod, shape: typo }
            exp_annotations:
              summary: The fit of typo on prod is unknown; /api/report says why.

  - name: demand that nodes would satisfy is distinguished from demand at a limit
    interval: 1m
    input_series:
      - { series: 'vacancy_partition_nodes_to_add{cluster="etl"}', values: 4x40 }
      - { series: 'vacancy_partition_nodes_to_add{cluster="etl",partition="gpu"}', values: 0x40 }
      - { series: 'vacancy_partition_pending_blocked{cluster="etl",resource="mem"}', values: 0x40 }
      - {
          series: 'vacancy_partition_pending_blocked{cluster="etl",partition="gpu",resource="mem"}',
          values: 8589934592x40,
        }
    alert_rule_test:
      - alertname: VacancyNodesNeeded
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: warning, cluster: etl }
            exp_annotations:
              summary: Partition (default) of etl needs 4 more nodes for its pending demand.
      - alertname: VacancyDemandBlockedByLimit
        eval_time: 31m
        exp_alerts:
          - exp_labels: { severity: info, cluster: etl, partition: gpu }
            exp_annotations:
              summary: 8GiB of demand on etl waits on a limit that more nodes would not lift.

  - name: a limit beside idle room raises no alert for nodes
    interval: 1m
    input_series:
      - { series: 'vacancy_partition_nodes_to_add{cluster="etl"}', values: 0x40 }
      - { series: 'vacancy_partition_nodes_to_lift_limits{cluster="etl"}', values: 4x40 }
    alert_rule_test:
      - { alertname: VacancyNodesNeeded, eval_time: 31m }
      - alertname: VacancyDemandHeldByShare
        eval_time: 31m
        exp_alerts:
          - exp_labels: { severity: info, cluster: etl }
            exp_annotations:
              summary: A queue or user limit holds demand in partition (default) of etl; raising it needs no nodes.

  - name: an endpoint that fails for every replica raises an alert
    interval: 1m
    input_series:
      - { series: 'vacancy_cluster_endpoint_up{cluster="prod",endpoint="queue"}', values: 0x40 }
      - { series: 'vacancy_cluster_endpoint_up{cluster="prod",endpoint="slaves"}', values: 1x40 }
    alert_rule_test:
      - alertname: VacancyEndpointFailing
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: warning, cluster: prod, endpoint: queue }
            exp_annotations:
              summary: The queue endpoint of prod fails, so some figures are unknown.

  - name: idle CPUs raise an alert only where demand is pending
    interval: 1m
    input_series:
      - { series: 'vacancy_cluster_capacity{cluster="prod",resource="cpus"}', values: 200x40 }
      - { series: 'vacancy_cluster_idle{cluster="prod",resource="cpus"}', values: 80x40 }
      - { series: 'vacancy_cluster_pending{cluster="prod",resource="cpus"}', values: 10x40 }
      - { series: 'vacancy_cluster_capacity{cluster="quiet",resource="cpus"}', values: 200x40 }
      - { series: 'vacancy_cluster_idle{cluster="quiet",resource="cpus"}', values: 190x40 }
      - { series: 'vacancy_cluster_pending{cluster="quiet",resource="cpus"}', values: 0x40 }
    alert_rule_test:
      - alertname: VacancyWaitingBesideIdle
        eval_time: 31m
        exp_alerts:
          - exp_labels: { severity: info, cluster: prod }
            exp_annotations:
              summary: Tasks wait on prod while 40% of its CPUs are idle.
