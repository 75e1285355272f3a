apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkworthy
spec:
  strategy:
    # A rollout must not wait for a spare GPU.
    rollingUpdate: {maxUnavailable: 1, maxSurge: 0}
  template:
    spec:
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: checkworthy
          resources:
            requests: {memory: 6Gi}
            limits: {memory: 8Gi, nvidia.com/gpu: 1}
