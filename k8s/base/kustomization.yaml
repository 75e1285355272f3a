apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - service.yaml
  - autoscaler.yaml
  - disruption-budget.yaml
  - network-policy.yaml
labels:
  - pairs:
      app.kubernetes.io/name: checkworthy
configMapGenerator:
  - name: checkworthy
    literals:
      - CHECKWORTHY_MODELS=default,bilstm
      # A stopping pod accepts requests for as long as proxies may still be sending it any.
      - CHECKWORTHY_DRAIN_SECONDS=5
