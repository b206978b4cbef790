global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: collector
    honor_labels: true  # So that `instance` is the process that reported, and not the collector.
    static_configs:
      - targets: ["collector:8889"]
