apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
  - name: checkworthy
    behavior: merge
    literals:
      # A folder within the volume, so that a new index can be written beside the one that pods are reading.
      - CHECKWORTHY_FACT_CHECKS=/fact-checks/index
patches:
  - path: deployment.yaml
