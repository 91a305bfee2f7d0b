FROM rust:1.95-bookworm AS build
# The Supervisor shows a build this folder alone. So the source is source.tar in it, or else this git URL.
ARG REPOSITORY=""
ARG BUILD_VERSION
WORKDIR /src
COPY . .
RUN if [ -f source.tar ]; then \
        tar xf source.tar && cargo install --profile dist --locked --path crates/habitus --root /out; \
    elif [ -n "$REPOSITORY" ]; then \
        cargo install --profile dist --locked --git "$REPOSITORY" --tag "v$BUILD_VERSION" --root /out habitus; \
    else \
        echo "There is no source.tar: see DOCS.md" >&2 && exit 1; \
    fi

FROM debian:bookworm-slim
ARG BUILD_ARCH
ARG BUILD_VERSION
LABEL io.hass.type="addon" io.hass.arch="$BUILD_ARCH" io.hass.version="$BUILD_VERSION"
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates jq tzdata && rm -rf /var/lib/apt/lists/*
COPY --from=build /out/bin/habitus /usr/local/bin/
COPY run.sh /
ENV HABITUS_HOME=/data HABITUS_CACHE=/data/models HABITUS_SERVER_HOST=0.0.0.0
CMD ["bash", "/run.sh"]
