# promtool test rules alerts.test.yaml

rule_files: [alerts.yaml]

tests:
  - name: a healthy hub raises nothing
    interval: 1m
    input_series:
      - { series: 'up{job="outpost"}', values: 1x60 }
      - { series: outpost_nodes, values: 9x60 }
      - { series: outpost_pool_slots, values: 0x60 }
      - { series: outpost_audit_backlog, values: 12x60 }
      - { series: outpost_failovers_total, values: 0+1x60 }
      - { series: outpost_store_failures_total, values: 0x57 1x2 }
      - { series: 'outpost_audits_total{verdict="passed"}', values: 0+5x60 }
      - { series: 'outpost_audits_total{verdict="convicted"}', values: 2x60 }
      - { series: 'outpost_queue_wait_seconds_bucket{le="5"}', values: 0+99x60 }
      - { series: 'outpost_queue_wait_seconds_bucket{le="10"}', values: 0+100x60 }
      - { series: 'outpost_queue_wait_seconds_bucket{le="+Inf"}', values: 0+100x60 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 60m, exp_samples: [] }

  - name: each fault raises its alert
    interval: 1m
    input_series:
      - { series: 'up{job="outpost"}', values: 0x60 }
      - { series: outpost_nodes, values: 9x60 }
      - { series: outpost_pool_slots, values: 4x10 0x49 }
      - { series: outpost_audit_backlog, values: 30x60 }
      - { series: outpost_failovers_total, values: 0+5x60 }
      - { series: outpost_store_failures_total, values: 0+9x60 }
      - { series: 'outpost_audits_total{verdict="convicted"}', values: 0x30 1x29 }
      - { series: 'outpost_audits_total{verdict="unrepeatable"}', values: 0x30 1x29 }
      - { series: 'outpost_queue_wait_seconds_bucket{le="5"}', values: 0+50x60 }
      - { series: 'outpost_queue_wait_seconds_bucket{le="10"}', values: 0+100x60 }
      - { series: 'outpost_queue_wait_seconds_bucket{le="+Inf"}', values: 0+100x60 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 60m
        exp_samples:
          - { labels: '{alertname="OutpostAuditsBehind"}', value: 1 }
          - { labels: '{alertname="OutpostDown"}', value: 1 }
          - { labels: '{alertname="OutpostEngineUnrepeatable"}', value: 1 }
          - { labels: '{alertname="OutpostManyFailovers"}', value: 1 }
          - { labels: '{alertname="OutpostNodeConvicted"}', value: 1 }
          - { labels: '{alertname="OutpostPoolEmpty"}', value: 1 }
          - { labels: '{alertname="OutpostSearchesWait"}', value: 1 }
          - { labels: '{alertname="OutpostStoreFails"}', value: 1 }
