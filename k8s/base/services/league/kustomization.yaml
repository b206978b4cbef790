resources: [../../service]
nameSuffix: -league
labels:
  - {pairs: {app.kubernetes.io/component: league, tallyhold/scaling: standby}, includeSelectors: true}
