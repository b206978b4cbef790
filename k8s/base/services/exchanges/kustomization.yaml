resources: [../../service]
nameSuffix: -exchanges
labels:
  - {pairs: {app.kubernetes.io/component: exchanges, tallyhold/scaling: partitions}, includeSelectors: true}
