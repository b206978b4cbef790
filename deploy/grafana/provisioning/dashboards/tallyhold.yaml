apiVersion: 1
providers:
  - name: Tallyhold
    folder: Tallyhold
    type: file
    options: {path: /var/lib/grafana/dashboards}
