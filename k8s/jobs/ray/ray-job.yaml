apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: checkworthy-batch
spec:
  entrypoint: checkworthy batch /transcripts /scores --ray-address auto
  # A new cluster carries on where the last one stopped.
  backoffLimit: 1
  shutdownAfterJobFinishes: true
  rayClusterSpec:
    rayVersion: 2.61.0
    authOptions: {mode: token}
    headGroupSpec:
      # The head reads and writes the files. It scores none.
      rayStartParams: {num-cpus: "0"}
      template:
        metadata: &metadata
          labels: {app.kubernetes.io/part-of: checkworthy-ray}
        spec:
          <<: &pod
            automountServiceAccountToken: false
            enableServiceLinks: false
            securityContext:
              runAsNonRoot: true
              runAsUser: 10001
              runAsGroup: 10001
              fsGroup: 10001
              fsGroupChangePolicy: OnRootMismatch
              seccompProfile: {type: RuntimeDefault}
          containers:
            - name: head
              <<: &container
                image: checkworthy:0.3.0-ray
                securityContext:
                  allowPrivilegeEscalation: false
                  readOnlyRootFilesystem: true
                  capabilities: {drop: [ALL]}
              # KubeRay's own probes may call wget, which the image lacks.
              readinessProbe: &probe
                httpGet: {path: /api/healthz, port: 52365}
                initialDelaySeconds: 10
                timeoutSeconds: 5
                failureThreshold: 30
              livenessProbe: *probe
              resources:
                requests: {cpu: "1", memory: 4Gi}
                limits: {cpu: "2", memory: 4Gi}
              volumeMounts:
                - {name: transcripts, mountPath: /transcripts, readOnly: true}
                - {name: scores, mountPath: /scores}
                - &tmp-mount {name: tmp, mountPath: /tmp}
          volumes:
            - name: transcripts
              persistentVolumeClaim: {claimName: checkworthy-transcripts, readOnly: true}
            - name: scores
              persistentVolumeClaim: {claimName: checkworthy-scores}
            - &tmp {name: tmp, emptyDir: {sizeLimit: 4Gi}}
    workerGroupSpecs:
      - groupName: scorers
        replicas: 4
        minReplicas: 1
        maxReplicas: 64
        rayStartParams: {}
        template:
          metadata: *metadata
          spec:
            <<: *pod
            containers:
              - name: worker
                <<: *container
                readinessProbe: *probe
                livenessProbe: *probe
                # Each core scores one file at a time, with its own copy of the model.
                resources:
                  requests: {cpu: "4", memory: 6Gi}
                  limits: {cpu: "4", memory: 6Gi}
                volumeMounts: [*tmp-mount]
            volumes: [*tmp]
  submitterPodTemplate:
    metadata: *metadata
    spec:
      <<: *pod
      restartPolicy: Never
      containers:
        - name: submitter
          <<: *container
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {cpu: "1", memory: 1Gi}
          volumeMounts: [*tmp-mount]
      volumes: [*tmp]
