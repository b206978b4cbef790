# One PostgreSQL server with no replica. An overlay that has a database of its own leaves this folder out.
resources: [postgres.yaml]
configMapGenerator:
  - name: postgres
    files: [pg_hba.conf]
