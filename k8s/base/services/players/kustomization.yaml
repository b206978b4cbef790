resources: [../../service]
nameSuffix: -players
labels:
  - {pairs: {app.kubernetes.io/component: players, tallyhold/scaling: standby}, includeSelectors: true}
