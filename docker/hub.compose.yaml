# A hub behind Caddy, which gets and renews its certificate. Point the name at this machine, open
# ports 80 and 443, copy hub.env.example to hub.env and fill it in, then:
#   docker compose -f hub.compose.yaml up -d --build

name: outpost-hub

services:
  hub:
    image: outpost-hub
    build: { context: .., dockerfile: docker/Dockerfile, target: hub }
    env_file: hub.env
    environment:
      TRUSTED_PROXIES: 172.30.58.2,fd30:58::2
    volumes: [data:/data]
    networks: [inside]
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: { driver: local }

  caddy:
    image: caddy:2
    env_file: hub.env
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      inside: { ipv4_address: 172.30.58.2, ipv6_address: "fd30:58::2" }
    depends_on: [hub]
    restart: unless-stopped
    logging: { driver: local }

networks:
  inside:
    # Without it Docker relays IPv6 visitors itself, and they all seem to have one address.
    enable_ipv6: true
    ipam:
      config:
        # Other containers are given the upper half, which leaves Caddy's address free.
        - { subnet: 172.30.58.0/24, ip_range: 172.30.58.128/25 }
        - { subnet: "fd30:58::/64", ip_range: "fd30:58::1:0/112" }

volumes:
  data:
  certificates:
