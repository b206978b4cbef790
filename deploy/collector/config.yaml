receivers:
  otlp:
    protocols:
      grpc: {endpoint: "0.0.0.0:4317"}
      http: {endpoint: "0.0.0.0:4318"}

processors:
  memory_limiter: {check_interval: 1s, limit_mib: 256}
  batch: {timeout: 1s}

exporters:
  prometheus:
    endpoint: "0.0.0.0:8889"
    # A process that has died stays in the figures for this long. It must be well above the export interval.
    metric_expiration: 1m
  # It logs only how many spans came. To keep them, add your trace store's exporter to the traces pipeline.
  debug: {verbosity: basic}

service:
  pipelines:
    metrics:
      receivers: [otlp]
      processors: [memory_limiter, batch]
      exporters: [prometheus]
    traces:
      receivers: [otlp]
      processors: [memory_limiter, batch]
      exporters: [debug]
