# yaml-language-server: $schema=vacancy.schema.json
# docs/configuration.md explains every key. Check a change with: vacancy doctor --config vacancy.yaml
version: 1

listen: 127.0.0.1:8710
access:
  token: { file: access-token } # Paths are relative to this file.

kerberos:
  keytab: vacancy.keytab

clusters:
  - name: services
    mesos:
      - https://master1.example.com:5050
      - https://master2.example.com:5050
      - https://master3.example.com:5050
    auth:
      type: basic
      user: vacancy
      password: { file: mesos-password }
    tls:
      ca: ca.pem
    marathon: http://marathon.example.com:8080
    shapes:
      - { name: web, role: web, cpus: 1, mem: 8GiB }

  - name: dcos
    mesos: https://dcos.example.com/mesos
    marathon: https://dcos.example.com/service/marathon
    auth:
      type: dcos
      token: { file: dcos-token }

  - name: analytics
    yarn: [https://rm1.example.com:8090, https://rm2.example.com:8090]
    auth: kerberos
    tls:
      ca: ca.pem
    shapes:
      - { name: executor, queue: root.etl, cpus: 4, mem: 16GiB }
