# Two workers that serve the same tables, with PostgreSQL and Redis. List both in nginx.conf.
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" > deploy/.env
#   docker compose -f deploy/compose.workers.yaml up --detach --build
#   docker compose -f deploy/compose.workers.yaml exec worker-1 hexfall host-link
name: hexfall-workers

x-worker: &worker
  build: ..
  init: true
  restart: unless-stopped
  environment:
    HEXFALL_DATABASE: postgresql://hexfall:${POSTGRES_PASSWORD:?Put one in deploy/.env}@postgresql/hexfall
    HEXFALL_MESSAGE_QUEUE: redis://redis
  volumes:
    - backups:/data
  depends_on:
    postgresql: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  worker-1:
    <<: *worker
    ports: ["127.0.0.1:8000:8000"]

  worker-2:
    <<: *worker
    ports: ["127.0.0.1:8001:8000"]

  postgresql:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: hexfall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put one in deploy/.env}
    volumes:
      - tables:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, hexfall]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    # It only passes messages on, so it keeps nothing.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  tables:
  backups:
