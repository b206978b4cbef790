resources: [../service]
nameSuffix: -cli
labels:
  - {pairs: {app.kubernetes.io/component: cli, tallyhold/scaling: by-hand}, includeSelectors: true}
