apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: checkworthy
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: checkworthy
  endpoints:
    - {port: http, path: /metrics, interval: 15s}
