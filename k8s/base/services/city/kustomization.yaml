resources: [../../service]
nameSuffix: -city
labels:
  - {pairs: {app.kubernetes.io/component: city, tallyhold/scaling: partitions}, includeSelectors: true}
