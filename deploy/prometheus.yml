rule_files:
  - alerts.yml

scrape_configs:
  - job_name: vacancy
    scrape_interval: 30s
    metrics_path: /metrics # Under the base path, if there is one.
    authorization:
      credentials_file: vacancy-token
    static_configs:
      - targets: [127.0.0.1:8710]
