# A node. Copy node.env.example to node.env and fill it in, then:
#   docker compose -f node.compose.yaml up -d --build

name: outpost-node

services:
  node:
    image: outpost-node
    build: { context: .., dockerfile: docker/Dockerfile, target: node }
    env_file: node.env
    volumes: [data:/data]
    restart: unless-stopped
    init: true
    # Between containers the weight counts, not the engines' nice value. Remove it if the node is
    # mainly for your own searches.
    cpu_shares: 2
    # The node sizes itself from these two.
    # cpus: 4
    # mem_limit: 2g
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: { driver: local }

volumes:
  data:
