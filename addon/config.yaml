name: habitus
slug: habitus
version: "0.1.0"
description: Learns to answer your voice assistant's usual requests without the language model
arch: [aarch64, amd64]
startup: services
watchdog: http://[HOST]:[PORT:8484]/health
# habitus gives the requests in flight 10 s.
timeout: 20
backup: cold
backup_exclude: [models]
map:
  - type: addon_config
# Home Assistant reaches it on the internal network, so no port of the host is opened.
ports:
  8484/tcp: null
options:
  backend_url: null
  api_key: null
  allowed_hosts: [homeassistant.local]
schema:
  backend_url: url
  backend_key: password?
  backend_model: str?
  api_key: password
  owner_key: password?
  allowed_hosts: [str]
