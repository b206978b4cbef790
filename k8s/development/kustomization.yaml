# One of everything, for a cluster on a laptop. The Tiltfile runs this.
namespace: tallyhold-dev
resources: [namespace.yaml, ../base, ../postgres]

configMapGenerator:
  - name: tallyhold-settings
    behavior: merge
    literals:
      - TALLYHOLD_ALLOW_GUESTS=1
      - TALLYHOLD_PARTITIONS=2

patches:
  # Live update writes into the container. A local image's tag may be `latest`, which is otherwise always pulled.
  - target: {kind: Deployment}
    patch: |
      - {op: replace, path: /spec/template/spec/containers/0/securityContext/readOnlyRootFilesystem, value: false}
      - {op: add, path: /spec/template/spec/containers/0/imagePullPolicy, value: IfNotPresent}
  - target: {kind: Deployment, labelSelector: tallyhold/scaling}
    patch: |
      - {op: add, path: /spec/template/spec/initContainers/0/imagePullPolicy, value: IfNotPresent}
