# What each folder of ../services makes a copy of, under its own name and labels.
resources: [service.yaml]
labels:
  - {pairs: {app.kubernetes.io/name: tallyhold}, includeSelectors: true}
