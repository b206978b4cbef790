apiVersion: v1
kind: Namespace
metadata:
  name: tallyhold-dev
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
