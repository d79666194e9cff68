groups:
  - name: groundedcache
    rules:
      - alert: GroundedCacheFalseHitsBreached
        expr: max by (kind, resource_namespace, name) (groundedcache_operator_condition{type="ExactOnly"}) == 1
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.resource_namespace }}/{{ $labels.name }} served too many wrong hits, and now reuses exact repeats only."
      - alert: GroundedCacheNotReady
        expr: max by (kind, resource_namespace, name) (groundedcache_operator_condition{type="Ready"}) == 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.resource_namespace }}/{{ $labels.name }} is not ready. Its Ready condition says why."
      - alert: GroundedCacheDegraded
        expr: max by (namespace, policy, reason) (groundedcache_faults) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.namespace }}/{{ $labels.policy }} reports {{ $labels.reason }}. Requests still reach the model."
      - alert: GroundedCacheUpstreamErrors
        expr: >-
          sum by (namespace, policy) (rate(groundedcache_upstream_responses_total{code=~"5.."}[5m]))
          / sum by (namespace, policy) (rate(groundedcache_upstream_responses_total[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The model behind {{ $labels.namespace }}/{{ $labels.policy }} fails more than 5% of requests."
      - alert: GroundedCacheReconcileErrors
        expr: sum(rate(groundedcache_operator_reconciles_total{result="error"}[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The operator keeps failing to reconcile. Its log says why.
      - alert: GroundedCacheOperatorAbsent
        expr: absent(groundedcache_operator_leader == 1)
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: No operator is acting. Sidecars keep serving, but edits to policies and corpora do not reach them.
