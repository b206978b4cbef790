resources: [../../service]
nameSuffix: -shop
labels:
  - {pairs: {app.kubernetes.io/component: shop, tallyhold/scaling: standby}, includeSelectors: true}
