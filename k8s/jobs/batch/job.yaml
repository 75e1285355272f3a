apiVersion: batch/v1
kind: Job
metadata:
  name: checkworthy-batch
spec:
  # A new pod carries on where the last one stopped, and starts only once that one has let go of the output folder.
  backoffLimit: 4
  podReplacementPolicy: Failed
  podFailurePolicy:
    rules:
      - action: Ignore
        onPodConditions: [{type: DisruptionTarget, status: "True"}]
      # Bad files or options would fail again.
      - action: FailJob
        onExitCodes: {operator: In, values: [2]}
  ttlSecondsAfterFinished: 604800
  template:
    metadata:
      labels:
        app.kubernetes.io/name: checkworthy
        app.kubernetes.io/component: batch
    spec:
      restartPolicy: Never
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
        - name: checkworthy
          image: checkworthy:0.3.0
          args: [batch, /transcripts, /scores]
          resources:
            requests: {cpu: "4", memory: 2Gi}
            limits: {cpu: "4", memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: transcripts, mountPath: /transcripts, readOnly: true}
            - {name: scores, mountPath: /scores}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: transcripts
          persistentVolumeClaim: {claimName: checkworthy-transcripts, readOnly: true}
        - name: scores
          persistentVolumeClaim: {claimName: checkworthy-scores}
        - name: tmp
          emptyDir: {sizeLimit: 1Gi}
