#!/usr/bin/env bash
# Starts the server with the add-on's options, which the Supervisor writes into its data folder.
set -euo pipefail
options=${HABITUS_HOME:?}/options.json

fail() {
    echo "error: $1" >&2
    exit 1
}

# An option that is absent or empty leaves its setting to config.toml.
pass_on() {
    local value
    value=$(jq --raw-output --arg name "$1" '.[$name] // empty' "$options")
    [[ -z $value ]] || export "$2=$value"
}

pass_on backend_url HABITUS_BACKEND_URL
pass_on backend_key HABITUS_BACKEND_KEY
pass_on backend_model HABITUS_BACKEND_MODEL
pass_on api_key HABITUS_API_KEY
pass_on owner_key HABITUS_OWNER_KEY
[[ ${HABITUS_BACKEND_URL-} ]] || fail "set backend_url in the add-on's configuration"
[[ ${HABITUS_API_KEY-} ]] || fail "set api_key in the add-on's configuration"
[[ $HABITUS_API_KEY != "${HABITUS_OWNER_KEY-}" ]] || fail "owner_key must differ from api_key"

# Home Assistant calls the add-on by its container's name.
HABITUS_SERVER_ALLOWED_HOSTS=$(jq --raw-output --arg own "$HOSTNAME" '[$own] + .allowed_hosts | join(",")' "$options")
export HABITUS_SERVER_ALLOWED_HOSTS
[[ ! -f /config/config.toml ]] || export HABITUS_CONFIG=/config/config.toml

echo "The URL for the Ollama integration is http://$HOSTNAME:8484" >&2
exec habitus serve
