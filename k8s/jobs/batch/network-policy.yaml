# The job needs no network.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: checkworthy-batch
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: checkworthy
      app.kubernetes.io/component: batch
  policyTypes: [Ingress, Egress]
