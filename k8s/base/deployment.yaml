apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkworthy
spec:
  # The autoscaler owns `replicas`.
  selector:
    matchLabels: &labels
      app.kubernetes.io/name: checkworthy
      app.kubernetes.io/component: service
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      # Links would add variables that start with CHECKWORTHY_, as the settings do.
      enableServiceLinks: false
      # More than the drain (5 s), the slowest upload (120 s) and the longest work (600 s). An idle pod stops in seconds.
      terminationGracePeriodSeconds: 750
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: *labels
      containers:
        - name: checkworthy
          image: checkworthy:0.3.0
          args: [serve, --host, 0.0.0.0, --port, "3000"]
          ports:
            - {name: http, containerPort: 3000}
          envFrom:
            - configMapRef: {name: checkworthy}
          env:
            - name: CHECKWORTHY_API_KEYS
              valueFrom:
                secretKeyRef: {name: checkworthy-keys, key: api-keys}
          startupProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 3
            timeoutSeconds: 3
            failureThreshold: 100
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /livez, port: http}
            periodSeconds: 20
            timeoutSeconds: 10
            failureThreshold: 6
          resources:
            # The CPU limit also sets the number of threads.
            requests: {cpu: "2", memory: 2Gi}
            limits: {cpu: "2", memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {medium: Memory, sizeLimit: 512Mi}
