"""nginx as an instant backend and as a plain proxy, and LiteLLM's proxy. All on loopback."""

import json
import os
import re
import secrets
import shlex
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from harness.chat import MODEL, completion
from harness.server import START_SECONDS, Server

# nginx fills in the variables. With no serial number, habitus could learn the reply, and would
# store it only once. The size shows whether examples were added to the request.
REPLY = (
    "Thank you for the details. It depends on what you have tried so far, so start small, keep "
    "notes, and ask again in a week. (Reply $pid-$connection-$connection_requests, to "
    "$content_length bytes.)"
)
NGINX = """
daemon off;
worker_processes {workers};
worker_rlimit_nofile 16384;
pid nginx.pid;
events {{ worker_connections 16384; }}
http {{
    access_log off;
    keepalive_requests 100000000;
    client_max_body_size 0;
    client_body_buffer_size 128k;
    {temporary}
    {upstream}
    server {{ listen 127.0.0.1:{port} backlog=4096 reuseport; {locations} }}
}}
"""
PROXYING = """location / {
    proxy_pass http://backend;
    proxy_http_version 1.1;
    proxy_set_header Connection "";
}"""
# LiteLLM needs a key. The other proxies are sent it too, and ignore it.
KEY = f"sk-{secrets.token_hex(32)}"
# Each stops a download at start-up.
LITELLM_OFFLINE = {
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
    "LITELLM_LOCAL_BLOG_POSTS": "True",
    "LITELLM_LOCAL_AUTOROUTER_PRESETS": "True",
    "LITELLM_LOCAL_POLICY_TEMPLATES": "True",
    "HF_HUB_OFFLINE": "1",
}


def program(name: str) -> str:
    if not (found := shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")):
        raise SystemExit(f"{name} is missing; on Debian, run `apt-get install nginx-light wrk`")
    return found


def bytes_received(reply: str) -> int:
    """The size of the request to which the instant backend gave this reply."""
    if not (found := re.search(r"to (\d+) bytes", reply)):
        raise SystemExit(f"this is not the backend's reply: {reply}")
    return int(found[1])


def instant_backend() -> AbstractContextManager[Server]:
    models = {"object": "list", "data": [{"id": MODEL, "object": "model"}]}
    routes = {"/v1/models": models, "/v1/chat/completions": completion((), REPLY)}
    locations = [f"location = {p} {{ return 200 '{json.dumps(b)}'; }}" for p, b in routes.items()]
    return _nginx("1", "", "default_type application/json; " + " ".join(locations))


def nginx_proxy(backend: str) -> AbstractContextManager[Server]:
    server = f"server {urlsplit(backend).netloc}; keepalive 64; keepalive_requests 100000000;"
    return _nginx("auto", f"upstream backend {{ {server} }}", PROXYING)


@contextmanager
def litellm_proxy(binary: Path, backend: str) -> Iterator[Server]:
    target = {"model": f"openai/{MODEL}", "api_base": f"{backend}/v1", "api_key": "none"}
    settings = {"model_list": [{"model_name": MODEL, "litellm_params": target}]}
    with TemporaryDirectory(prefix="habitus-bench-") as folder:
        config, port = Path(folder, "config.yaml"), _free_port()
        config.write_text(json.dumps(settings))
        command = [str(binary.absolute()), "--config", str(config), "--telemetry", "False"]
        command += ["--host", "127.0.0.1", "--port", str(port)]
        command += ["--num_workers", str(len(os.sched_getaffinity(0)))]
        # With no more of the environment, it finds no keys, database or collector to use.
        environment = {"PATH": os.environ["PATH"], "HOME": folder, "LITELLM_LOG": "ERROR"}
        environment |= LITELLM_OFFLINE | {"LITELLM_MASTER_KEY": KEY}
        with _listening(command, port, folder, environment) as server:
            yield server


@contextmanager
def _nginx(workers: str, upstream: str, locations: str) -> Iterator[Server]:
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary, port = " ".join(f"{kind}_temp_path {kind};" for kind in kinds), _free_port()
    text = NGINX.format(
        workers=workers, temporary=temporary, upstream=upstream, port=port, locations=locations
    )
    with TemporaryDirectory(prefix="habitus-bench-") as folder:
        Path(folder, "nginx.conf").write_text(text)
        command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        with _listening(command, port, folder, {}) as server:
            yield server


@contextmanager
def _listening(
    command: Sequence[str], port: int, folder: str, environment: Mapping[str, str]
) -> Iterator[Server]:
    log, deadline = Path(folder, "errors"), time.monotonic() + START_SECONDS
    with (
        log.open("w") as errors,
        subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=errors, cwd=folder, env=environment
        ) as process,
    ):
        try:
            while not _accepts(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    said = log.read_text()[-2000:]
                    raise SystemExit(f"{shlex.join(command)} did not start\n{said}")
                time.sleep(0.05)
            yield Server(f"http://127.0.0.1:{port}", process.pid)
        finally:
            process.terminate()


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def _accepts(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
