resources: [../../service]
nameSuffix: -auction
labels:
  - {pairs: {app.kubernetes.io/component: auction, tallyhold/scaling: standby}, includeSelectors: true}
