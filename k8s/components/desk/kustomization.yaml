# A shared desk on PostgreSQL. It needs the secret `checkworthy-desk`, with the key `url`, and `webhook` if wanted.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - network-policy.yaml
patches:
  - path: deployment.yaml
