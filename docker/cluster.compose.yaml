# Turns hub.compose.yaml into three hubs, with PostgreSQL, NATS and Caddy as their load balancer.
# Set up hub.env as for one hub, copy cluster.env.example to .env and fill it in, then:
#   docker compose up -d --build

services:
  hub:
    deploy: { replicas: "${HUBS:-3}" }
    environment:
      DATABASE_URL: postgres://outpost:${POSTGRES_PASSWORD:?set it in .env}@postgres/outpost
      NATS_URL: nats://${NATS_TOKEN:?set it in .env}@nats
      # Each built-in node would otherwise take all but one of the machine's cores.
      NODE_CPUS: ${CORES_PER_HUB:-1}
    networks: [inside, shared]
    depends_on:
      postgres: { condition: service_healthy }
      nats: { condition: service_started }

  caddy:
    volumes:
      - ./cluster.Caddyfile:/etc/caddy/Caddyfile:ro

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: outpost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    networks: [shared]
    healthcheck:
      # Over TCP: while the image sets itself up, it answers only on its socket.
      test: pg_isready --host 127.0.0.1 --username outpost
      interval: 2s
      retries: 60
    shm_size: 256m
    restart: unless-stopped
    logging: { driver: local }

  nats:
    image: nats:2
    command: ["--auth", "${NATS_TOKEN}"]
    networks: [shared]
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: { driver: local }

networks:
  # Only the hubs reach PostgreSQL and NATS.
  shared: { internal: true }

volumes:
  database:
