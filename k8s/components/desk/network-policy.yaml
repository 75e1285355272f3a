# Out: DNS, PostgreSQL, and HTTPS to public addresses for the webhook. Narrow the last two to your own hosts.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: checkworthy-desk
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: checkworthy
      app.kubernetes.io/component: service
  policyTypes: [Egress]
  egress:
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
        - {port: 5432}
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
      ports:
        - {port: 443}
