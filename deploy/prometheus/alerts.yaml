groups:
  - name: outpost
    rules:
      - alert: OutpostDown
        expr: up{job="outpost"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The hub does not answer. Read its log, then run `outpost-hub check`.

      - alert: OutpostStoreFails
        expr: increase(outpost_store_failures_total[2m]) > 0
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: The database is full, locked or down, so nothing can be revoked. The hub's log says which.

      - alert: OutpostPoolEmpty
        expr: outpost_pool_slots == 0 and max_over_time(outpost_pool_slots[1d]) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: No node serves the pool any more. Each node's page in the portal says why.

      - alert: OutpostSearchesWait
        expr: histogram_quantile(0.95, rate(outpost_queue_wait_seconds_bucket[10m])) > 5
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: One search in twenty waits over 5 s for a slot. Add nodes, or lower the budgets.

      - alert: OutpostManyFailovers
        expr: increase(outpost_failovers_total[15m]) > 30
        labels: { severity: warning }
        annotations:
          summary: Searches keep restarting on other nodes. The hub's log names the unhealthy ones.

      - alert: OutpostAuditsBehind
        expr: outpost_audit_backlog > 10 and outpost_audit_backlog > 2 * outpost_nodes
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Replays are falling behind, which keeps volunteers idle. Add a trusted node.

      - alert: OutpostNodeConvicted
        expr: increase(outpost_audits_total{verdict="convicted"}[1h]) > 0
        labels: { severity: info }
        annotations:
          summary: A node gave a false result and is suspended. The evidence is in the portal.

      - alert: OutpostEngineUnrepeatable
        expr: increase(outpost_audits_total{verdict="unrepeatable"}[1h]) > 0
        labels: { severity: warning }
        annotations:
          summary: A trusted engine disagreed with itself and has left the pool. Check its machine.
