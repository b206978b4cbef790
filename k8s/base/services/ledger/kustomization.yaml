resources: [../../service]
nameSuffix: -ledger
labels:
  - {pairs: {app.kubernetes.io/component: ledger, tallyhold/scaling: standby}, includeSelectors: true}
