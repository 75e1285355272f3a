apiVersion: v1
kind: Service
metadata:
  name: checkworthy
spec:
  selector:
    app.kubernetes.io/name: checkworthy
    app.kubernetes.io/component: service
  ports:
    - {name: http, port: 80, targetPort: http}
