apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: checkworthy
spec:
  groups:
    - name: checkworthy
      rules:
        - alert: CheckworthyDown
          expr: max by (namespace) (up{job="checkworthy"}) == 0 or absent(up{job="checkworthy"})
          for: 2m
          labels: {severity: critical}
          annotations:
            summary: No checkworthy pod is answering.

        - alert: CheckworthyFailing
          expr: |
            sum by (namespace) (rate(checkworthy_requests_total{status="500"}[5m]))
              / sum by (namespace) (rate(checkworthy_requests_total[5m])) > 0.01
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: Over 1% of requests end in an internal error. The logs give each one's request id.

        - alert: CheckworthyOverloaded
          expr: |
            sum by (namespace) (rate(checkworthy_refusals_total{reason=~"overloaded|timeout"}[5m]))
              / sum by (namespace) (rate(checkworthy_requests_total[5m])) > 0.05
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: Over 5% of requests are refused for lack of capacity. Add replicas.

        - alert: CheckworthyScoringSlow
          expr: |
            histogram_quantile(0.99,
              sum by (namespace, le) (rate(checkworthy_queue_wait_seconds_bucket{queue="score"}[5m]))) > 2.5
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: The slowest 1% of scoring work waits over 2.5 seconds in the queue. Add replicas.

        - alert: CheckworthyExplainerRestarting
          expr: sum by (namespace) (increase(checkworthy_explainer_restarts_total[30m])) > 2
          labels: {severity: warning}
          annotations:
            summary: The explaining process keeps dying. Check the memory limit.

        # Scores of 0.5 and up, not flags, because callers choose their own thresholds.
        - alert: CheckworthyScoreDrift
          expr: |
            abs(
              sum by (namespace, model) (increase(checkworthy_score_bucket{le="0.5"}[1h]))
                / sum by (namespace, model) (increase(checkworthy_score_count[1h]))
              - sum by (namespace, model) (increase(checkworthy_score_bucket{le="0.5"}[7d] offset 1h))
                / sum by (namespace, model) (increase(checkworthy_score_count[7d] offset 1h))
            ) > 0.2
            and sum by (namespace, model) (increase(checkworthy_score_count[1h])) > 1000
          for: 15m
          labels: {severity: info}
          annotations:
            summary: The share of high scores is over 20 points from the past week's. Look at what is being sent.
