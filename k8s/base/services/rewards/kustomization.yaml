resources: [../../service]
nameSuffix: -rewards
labels:
  - {pairs: {app.kubernetes.io/component: rewards, tallyhold/scaling: partitions}, includeSelectors: true}
