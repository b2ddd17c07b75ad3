# For a Prometheus on the hub's machine. One elsewhere also needs the hub's METRICS_TOKEN:
#   authorization: { credentials_file: outpost-token }

rule_files: [alerts.yaml]

scrape_configs:
  - job_name: outpost
    scrape_interval: 15s
    static_configs:
      - targets: ["127.0.0.1:8580"]
