resources: [../../service]
nameSuffix: -kingdom
labels:
  - {pairs: {app.kubernetes.io/component: kingdom, tallyhold/scaling: partitions}, includeSelectors: true}
