# What the gateway and every service have in common. A pod's component label says which of them it runs.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  minReadySeconds: 5
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  template:
    spec:
      automountServiceAccountToken: false
      # Kubernetes would set TALLYHOLD_… variables for each Service, and the program reads those as options.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: tallyhold
          image: tallyhold
          args: [serve, $(COMPONENT)]
          envFrom:
            - configMapRef: {name: tallyhold-settings}
          env:
            - name: COMPONENT
              valueFrom: {fieldRef: {fieldPath: "metadata.labels['app.kubernetes.io/component']"}}
            - name: NATS_PASSWORD
              valueFrom: {secretKeyRef: {name: nats, key: password}}
            - name: TALLYHOLD_NATS_URL
              value: nats://tallyhold:$(NATS_PASSWORD)@nats:4222
          ports:
            - {name: health, containerPort: 8001}
          startupProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /healthz, port: health}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: health}
            periodSeconds: 5
            timeoutSeconds: 5
          # No CPU limit: a throttled writer could miss the renewal of its lease.
          resources:
            requests: {cpu: 50m, memory: 128Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
          volumeMounts:
            - {name: tls, mountPath: /tls, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tls, secret: {secretName: tallyhold-tls, defaultMode: 0440}}
        - {name: tmp, emptyDir: {}}
