apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: checkworthy-metrics
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: checkworthy
      app.kubernetes.io/component: service
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
      ports:
        - {port: http}
