resources: [../../service]
nameSuffix: -battlefield
labels:
  - {pairs: {app.kubernetes.io/component: battlefield, tallyhold/scaling: partitions}, includeSelectors: true}
