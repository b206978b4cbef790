# Every service's projections and reports. Its replicas hold no lease, and all of them serve.
resources: [../service]
nameSuffix: -projections
labels:
  - {pairs: {app.kubernetes.io/component: projections, tallyhold/scaling: replicas}, includeSelectors: true}
