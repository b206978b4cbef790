resources: [../../service]
nameSuffix: -control
labels:
  - {pairs: {app.kubernetes.io/component: control, tallyhold/scaling: standby}, includeSelectors: true}
