# A pod that serves nothing, in which to run `backup`, `restore`, `verify` or `rebuild`. Scale it up to use it.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: tallyhold-cli
spec:
  replicas: 0
  template:
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: tallyhold
          command: [sleep]
          args: [infinity]
          ports: null
          startupProbe: null
          livenessProbe: null
          readinessProbe: null
