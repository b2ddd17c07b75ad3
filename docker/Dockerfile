# Both images, for amd64 and arm64. From the repository's root:
#   docker build -f docker/Dockerfile --target hub -t outpost-hub .
#   docker build -f docker/Dockerfile --target node -t outpost-node .

FROM rust:1.95-bookworm AS source
WORKDIR /src
COPY . .

FROM source AS build-node
RUN cargo build --profile dist --locked -p outpost-node

FROM source AS build-hub
# The hub embeds the board, which npm builds.
COPY --from=node:22-bookworm-slim /usr/local/bin /usr/local/bin
COPY --from=node:22-bookworm-slim /usr/local/lib/node_modules /usr/local/lib/node_modules
RUN scripts/wasm-tools && cargo build --profile dist --locked -p outpost-hub
# Cargo only warns when the board cannot be built.
RUN grep -q engine.wasm target/dist/build/outpost-portal-*/out/files.rs

# One base for both, so that a node's Stockfish is a twin of the hub's.
FROM debian:bookworm-slim AS base
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl stockfish tzdata \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home outpost \
    && install -d -o outpost -g outpost -m 700 /data
USER 10001:10001
WORKDIR /data
VOLUME /data

FROM base AS node
COPY --from=build-node /src/target/dist/outpost-node /usr/local/bin/
ENV NODE_HEALTH_FILE=/tmp/linked
HEALTHCHECK --start-period=60s CMD find "$NODE_HEALTH_FILE" -mmin -1 | grep -q .
ENTRYPOINT ["outpost-node"]

FROM base AS hub
COPY --from=build-hub /src/target/dist/outpost-hub /usr/local/bin/
# The hub hands this to volunteers on its own platform.
COPY --from=build-node /src/target/dist/outpost-node /usr/local/bin/
ENV HOST=0.0.0.0 PORT=8580 DATA_DIR=/data
EXPOSE 8580
HEALTHCHECK --start-period=60s CMD curl -fsS "http://127.0.0.1:$PORT/health"
ENTRYPOINT ["outpost-hub"]
