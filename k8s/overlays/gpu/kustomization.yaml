apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../base
images:
  - {name: checkworthy, newTag: 0.3.0-cuda}
configMapGenerator:
  - name: checkworthy
    behavior: merge
    literals:
      # Not auto: a pod that cannot use its GPU should fail, not run slowly.
      - CHECKWORTHY_SCORE_DEVICE=cuda
      - CHECKWORTHY_EXPLAIN_DEVICE=cuda
      # GKE mounts the driver there, and leaves it to the image to look.
      - LD_LIBRARY_PATH=/usr/local/nvidia/lib64
patches:
  - path: deployment.yaml
  - target: {kind: HorizontalPodAutoscaler}
    patch: |
      - {op: replace, path: /spec/maxReplicas, value: 4}
