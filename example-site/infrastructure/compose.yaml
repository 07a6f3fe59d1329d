services:
  proxy:
    image: caddy:2
    ports: ["443:443"]
    depends_on: [api]
  api:
    image: shop/api:1.4
    deploy: {replicas: 3}
    environment:
      DATABASE_URL: postgres://shop:${DB_PASSWORD}@db/shop
      BROKER_URL: amqp://queue
  worker:
    image: shop/worker:1.4
    command: work --broker amqp://queue --smtp-host mailhog
  db:
    image: postgres:17
    volumes: ["orders:/var/lib/postgresql/data"]
  queue:
    image: rabbitmq:4
  mailhog:
    image: mailhog/mailhog
    ports: ["8025:8025"]
volumes:
  orders:
