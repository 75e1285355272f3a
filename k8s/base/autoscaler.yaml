apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: checkworthy
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: checkworthy}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
  behavior:
    # Keep the pods through the pauses of a live event.
    scaleDown: {stabilizationWindowSeconds: 900}
