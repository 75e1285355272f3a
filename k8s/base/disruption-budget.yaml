apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: checkworthy
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: checkworthy
      app.kubernetes.io/component: service
