resources: [../../service]
nameSuffix: -inbox
labels:
  - {pairs: {app.kubernetes.io/component: inbox, tallyhold/scaling: partitions}, includeSelectors: true}
