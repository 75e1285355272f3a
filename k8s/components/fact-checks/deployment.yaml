apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkworthy
spec:
  template:
    spec:
      containers:
        - name: checkworthy
          volumeMounts:
            - {name: fact-checks, mountPath: /fact-checks, readOnly: true}
      volumes:
        - name: fact-checks
          persistentVolumeClaim: {claimName: checkworthy-fact-checks, readOnly: true}
