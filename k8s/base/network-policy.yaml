# In: this namespace's pods, and namespaces labelled checkworthy-client=true. Out: nothing.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: checkworthy
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: checkworthy
      app.kubernetes.io/component: service
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector: {}
        - namespaceSelector:
            matchLabels: {checkworthy-client: "true"}
      ports:
        - {port: http}
