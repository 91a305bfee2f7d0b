"""Has the real Home Assistant send a fortnight, by examples/home-assistant.yaml, on loopback."""

import asyncio
import json
import logging
import sys
from datetime import UTC
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

# Home Assistant sets up its own validation library, so it is imported before its parts.
import homeassistant  # noqa: F401
from aiohttp import web
from homeassistant import core, setup
from homeassistant.helpers import area_registry, entity_registry
from homeassistant.util import yaml

from assist.house import _refuse_other_hosts, _Resolver, _start
from harness.chat import Json
from sensors.payloads import Post, in_order
from sensors.world import Fortnight

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "home-assistant.yaml"
ROUTE, KEY = "/v1/observe", "Bearer benchmark"


def relayed(home: Fortnight) -> list[Post]:
    """From here on, this process can open no socket off loopback."""
    sys.addaudithook(_refuse_other_hosts)
    logging.basicConfig(level=logging.ERROR)
    with (
        patch("homeassistant.components.network.util.async_get_source_ip", lambda _: "127.0.0.1"),
        patch("homeassistant.helpers.aiohttp_client._async_make_resolver", lambda _: _Resolver()),
        TemporaryDirectory(prefix="habitus-house-") as folder,
    ):
        return asyncio.run(_relay(home, Path(folder)))


async def _relay(home: Fortnight, folder: Path) -> list[Post]:
    bodies: list[Json] = []

    async def record(request: Any) -> Any:  # noqa: ANN401
        if request.headers.get("authorization") == KEY:
            bodies.append(json.loads(await request.text()))
        return web.json_response({})

    app = web.Application()
    app.router.add_post(ROUTE, record)
    recorder = web.AppRunner(app)
    await recorder.setup()
    await web.TCPSite(recorder, "127.0.0.1", 0).start()
    settings = _example(home, folder, f"http://127.0.0.1:{recorder.addresses[0][1]}{ROUTE}")
    hass = await _start(folder)
    try:
        _register(hass, home)
        for component in ("rest_command", "automation"):
            if not await setup.async_setup_component(hass, component, settings):
                raise SystemExit(f"Home Assistant could not set up {component}")
        await hass.async_block_till_done()
        return await _send(hass, home, bodies)
    finally:
        await hass.async_stop()
        await recorder.cleanup()


def _example(home: Fortnight, folder: Path, url: str) -> Json:
    (folder / "secrets.yaml").write_text(f"habitus_key: {KEY}\n")
    (copy := folder / EXAMPLE.name).write_bytes(EXAMPLE.read_bytes())
    settings: Json = yaml.load_yaml_dict(copy, yaml.Secrets(folder))
    settings["rest_command"]["habitus_observe"]["url"] = url
    (automation,) = settings["automation habitus"]
    (trigger,) = automation["triggers"]
    trigger["entity_id"] = [sensor.entity for sensor in home.sensors]
    return settings


def _register(hass: core.HomeAssistant, home: Fortnight) -> None:
    areas, entities = area_registry.async_get(hass), entity_registry.async_get(hass)
    for sensor in home.sensors:
        domain, _, name = sensor.entity.partition(".")
        entities.async_get_or_create(domain, "demo", sensor.entity, suggested_object_id=name)
        if sensor.area:
            area = areas.async_get_or_create(sensor.area)
            entities.async_update_entity(sensor.entity, area_id=area.id)


async def _send(hass: core.HomeAssistant, home: Fortnight, bodies: list[Json]) -> list[Post]:
    posts = []
    for sensor, change in in_order(home):
        known = {
            "friendly_name": sensor.name,
            "device_class": sensor.device_class,
            "unit_of_measurement": sensor.unit,
        }
        attributes = {name: value for name, value in known.items() if value}
        timestamp = change.at.replace(tzinfo=UTC).timestamp()
        hass.states.async_set(sensor.entity, change.state, attributes, timestamp=timestamp)
        await hass.async_block_till_done()
        posts += [Post(change.at, body) for body in bodies]
        bodies.clear()
    if not posts:
        raise SystemExit("Home Assistant sent nothing")
    return posts
