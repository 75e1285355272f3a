# Ray runs any code that it is sent, so its pods hear only each other and the operator, and reach only each other.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: checkworthy-ray
spec:
  podSelector: &ray
    matchLabels: {app.kubernetes.io/part-of: checkworthy-ray}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector: *ray
    - from:
        - namespaceSelector: {}
          podSelector:
            matchLabels: {app.kubernetes.io/component: kuberay-operator}
      ports:
        - {port: 8265}
  egress:
    - to:
        - podSelector: *ray
    # DNS, at any address: some clusters answer it on the node.
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
