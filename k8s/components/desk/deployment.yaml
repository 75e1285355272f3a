apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkworthy
spec:
  template:
    spec:
      containers:
        - name: checkworthy
          env:
            - name: CHECKWORTHY_DESK
              valueFrom:
                secretKeyRef: {name: checkworthy-desk, key: url}
            - name: CHECKWORTHY_DESK_WEBHOOK
              valueFrom:
                secretKeyRef: {name: checkworthy-desk, key: webhook, optional: true}
