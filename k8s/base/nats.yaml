apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: nats
  labels: &labels
    app.kubernetes.io/name: nats
spec:
  replicas: 1
  serviceName: nats-peers
  # No node of a cluster is ready until a majority is running.
  podManagementPolicy: Parallel
  selector: {matchLabels: *labels}
  template:
    metadata: {labels: *labels}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: nats
          image: nats:2.11-alpine
          args: [--config, /etc/tallyhold/nats.conf]
          env:
            - name: POD_NAME
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - name: PASSWORD
              valueFrom: {secretKeyRef: {name: nats, key: password}}
            # NATS reads a variable as it reads its file, so without quotes a leading digit would begin a number.
            - {name: NATS_PASSWORD, value: '"$(PASSWORD)"'}
          ports:
            - {name: clients, containerPort: 4222}
            - {name: routes, containerPort: 6222}
            - {name: monitor, containerPort: 8222}
          livenessProbe:
            httpGet: {path: "/healthz?js-enabled-only=true", port: monitor}
            initialDelaySeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: "/healthz?js-server-only=true", port: monitor}
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: {cpu: 50m, memory: 128Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
          volumeMounts:
            - {name: config, mountPath: /etc/tallyhold, readOnly: true}
            - {name: tls, mountPath: /tls, readOnly: true}
            - {name: data, mountPath: /data}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: *labels}
      volumes:
        - {name: config, configMap: {name: nats}}
        - {name: tls, secret: {secretName: nats-tls, defaultMode: 0440}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 5Gi}}
---
apiVersion: v1
kind: Service
metadata:
  name: nats
spec:
  selector: {app.kubernetes.io/name: nats}
  ports:
    - {name: clients, port: 4222}
---
apiVersion: v1
kind: Service
metadata:
  name: nats-peers
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: nats}
  ports:
    - {name: routes, port: 6222}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: nats
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: nats}
