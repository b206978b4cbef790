apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: nats
spec:
  replicas: 3
  minReadySeconds: 15
  template:
    spec:
      containers:
        - name: nats
          args: [--config, /etc/tallyhold/cluster.conf]
          env:
            - name: ROUTE_PASSWORD
              valueFrom: {secretKeyRef: {name: nats, key: route-password}}
            - {name: NATS_ROUTE_PASSWORD, value: '"$(ROUTE_PASSWORD)"'}
            - name: NATS_ROUTES
              value: >-
                ["nats://route:$(ROUTE_PASSWORD)@nats-0.nats-peers:6222",
                "nats://route:$(ROUTE_PASSWORD)@nats-1.nats-peers:6222",
                "nats://route:$(ROUTE_PASSWORD)@nats-2.nats-peers:6222"]
          resources:
            requests: {cpu: 250m, memory: 512Mi}
