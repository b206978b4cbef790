apiVersion: apps/v1
kind: Deployment
metadata:
  name: tallyhold
spec:
  replicas: 1
  template:
    spec:
      # No pod of a new release starts, and so no old one stops, until the schema is ready for it.
      initContainers:
        - name: migrate
          image: tallyhold
          # Named, since the entry point of Tilt's image never ends, and the pod would wait for it.
          command: [tallyhold]
          args: [migrate]
          envFrom:
            - configMapRef: {name: tallyhold-settings}
          env:
            - name: PGPASSWORD
              valueFrom: {secretKeyRef: {name: postgres, key: password}}
          resources:
            requests: {cpu: 50m, memory: 128Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
          volumeMounts:
            - {name: tls, mountPath: /tls, readOnly: true}
      containers:
        - name: tallyhold
          env:
            - name: PGPASSWORD
              valueFrom: {secretKeyRef: {name: postgres, key: password}}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: tallyhold
spec:
  maxUnavailable: 1
  selector: {matchLabels: {}}
