# Each § is a place that must never be drawn. §
name: §
x-shared: &shared
  environment:
    §: §
    DB_URL: postgres://§:§@db:5432/§?§=§
    OTHER_HOST: §
    TOKEN: ${TOKEN:-§}
services:
  api:
    <<: *shared
    image: shop/api:${TAG:?§} # §
    container_name: §
    hostname: §
    command: [serve, --password, §]
    entrypoint: § --host db
    env_file: §.env
    labels: {§: §}
    user: §
    working_dir: /§
    extra_hosts: ["§:192.0.2.1"]
    healthcheck: {test: "curl http://§:§@db/§"}
    logging: {options: {token: §}}
    ports: ["${IP:-§}:80:80", {target: 81, name: §, published: "${PORT:?§}"}]
    secrets: [§]
    links: ["db:§"]
    networks: {front: {aliases: [§]}}
    deploy: {replicas: "${COUNT:-§}", labels: [§=§]}
  db:
    build: {context: "https://§@example.org/§.git", args: [§=§]}
    environment: [POSTGRES_PASSWORD=§, §]
    volumes: ["data:/§", "./§:/§:ro", {type: bind, source: §, target: /§}]
volumes:
  data: {name: §, driver_opts: {o: "password=§"}}
networks:
  front: {name: §, labels: {§: §}}
secrets:
  §: {file: ./§}
configs:
  §:
    content: |
      §
