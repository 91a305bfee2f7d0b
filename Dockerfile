FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo install --profile dist --locked --path crates/habitus --root /out

FROM debian:bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home habitus && install -d -o habitus /data
COPY --from=build /out/bin/habitus /usr/local/bin/
USER habitus
# The server refuses this address until HABITUS_API_KEY is set.
ENV HABITUS_HOME=/data HABITUS_CACHE=/data/models HABITUS_SERVER_HOST=0.0.0.0
VOLUME /data
EXPOSE 8484
ENTRYPOINT ["habitus"]
CMD ["serve"]
