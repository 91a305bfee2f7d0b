"""The real Home Assistant in this process, with a household's devices. It stays on loopback."""

import asyncio
import ipaddress
import logging
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

# Home Assistant sets up its own validation library, so it is imported before its parts.
import homeassistant  # noqa: F401
from aiohttp import ThreadedResolver
from homeassistant import bootstrap, config, config_entries, core, core_config, loader, setup
from homeassistant.components import conversation, intent
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.components.http.config import async_get_and_load_store
from homeassistant.helpers import (
    area_registry,
    chat_session,
    device_registry,
    entity_registry,
    floor_registry,
    llm,
)

from assist.entities import BY_DOMAIN, Demo
from assist.home import PHONE, SHOPPING_LIST, TIMER, Action, Home
from assist.speech import Utterance
from harness.chat import MODEL, Json

# The program `hass` would add analytics, the cloud and more.
COMPONENTS = ("http", "intent", "conversation", "todo", *BY_DOMAIN)
# A voice pipeline leaves these to an agent that controls the house.
AGENT_INTENTS = ("HassGetState", "HassMediaSearchAndPlay")
LIST_ENTITY = "todo.shopping_list"
# A player takes these commands only in a state where they make sense.
NEEDED_STATES = {"pause": "playing", "next": "playing", "volume": "playing", "resume": "paused"}


class House:
    """Home Assistant runs only during a call of one of these methods."""

    def __init__(self, home: Home, runner: asyncio.Runner, folder: Path) -> None:
        self._home, self._run = home, runner.run
        self._worked: list[Action] = []
        self._entities: dict[str, Demo] = {}
        self._areas: dict[str, str] = {}
        self._speakers: dict[str, str] = {}
        self._timer_handlers: list[Any] = []
        self._conversation: str | None = None
        self._hass = self._run(_start(folder))
        self._run(self._furnish())

    def connect(self, url: str) -> None:
        """Goes through the Ollama integration's two dialogs."""
        self._run(self._connect(url))

    def add_to_prompt(self, sentence: str) -> None:
        (agent,) = self._entry.subentries
        context = {"source": "reconfigure", "subentry_id": agent}
        self._run(self._set_agent(context, prompt=f"{llm.DEFAULT_INSTRUCTIONS_PROMPT}{sentence}"))

    def remove_timers(self) -> None:
        while self._timer_handlers:
            self._timer_handlers.pop()()

    def let_time_pass(self, rng: Random) -> None:
        """The conversation ends, timers run out, sensors move and things are worked by hand."""
        self._conversation = None
        self._run(self._let_time_pass(rng))

    def readings(self) -> dict[str, str]:
        return {name: entity.reading for name, entity in self._entities.items()}

    def hear(self, utterance: Utterance, *, matcher: bool) -> list[Action]:
        """Returns what the house did."""
        self._worked.clear()
        items = len(self._list.todo_items)
        self._run(self._hear(utterance, matcher))
        added = self._list.todo_items[items:]
        return self._worked + [Action("add", SHOPPING_LIST, item.summary.lower()) for item in added]

    def stop(self) -> None:
        self._run(self._hass.async_stop())

    async def _furnish(self) -> None:
        hass = self._hass
        for floor, areas in self._home.floors.items():
            floor_id = floor_registry.async_get(hass).async_create(floor).floor_id
            for area in areas:
                created = area_registry.async_get(hass).async_create(area, floor_id=floor_id)
                self._areas[area] = created.id
        for device in self._home.devices.values():
            entity = self._entities[device.name] = BY_DOMAIN[device.domain](device, self._worked)
            await hass.data["entity_components"][device.domain].async_add_entities([entity])
            area_id = self._areas.get(device.area)
            entity_registry.async_get(hass).async_update_entity(entity.entity_id, area_id=area_id)
            async_expose_entity(hass, "conversation", entity.entity_id, True)
        flows = hass.config_entries.flow
        flow = await flows.async_init("shopping_list", context={"source": "user"})
        entry = _created(await flows.async_configure(flow["flow_id"], {}))["result"]
        await hass.async_block_till_done()
        self._list = hass.data["entity_components"]["todo"].get_entity(LIST_ENTITY)
        for room in (*self._home.satellites, PHONE):
            self._add_speaker(room, entry.entry_id)

    def _add_speaker(self, room: str, entry_id: str) -> None:
        """A device must belong to some integration, and which does not matter."""
        devices = device_registry.async_get(self._hass)
        identifiers = {("demo", room)}
        device = devices.async_get_or_create(config_entry_id=entry_id, identifiers=identifiers)
        self._speakers[room] = device.id
        if room != PHONE:
            devices.async_update_device(device.id, area_id=self._areas[room])
            remove = intent.async_register_timer_handler(self._hass, device.id, self._note_timer)
            self._timer_handlers.append(remove)

    def _note_timer(self, event: str, timer: intent.TimerInfo) -> None:
        if event == "started":
            self._worked.append(Action("timer", TIMER, f"{timer.created_seconds / 60:g}"))
        elif event != "finished":
            self._worked.append(Action("cancel" if event == "cancelled" else event, TIMER))

    async def _connect(self, url: str) -> None:
        hass, flows = self._hass, self._hass.config_entries.flow
        flow = await flows.async_init("ollama", context={"source": "user"})
        self._entry = _created(await flows.async_configure(flow["flow_id"], {"url": url}))["result"]
        await hass.async_block_till_done()
        prompt = llm.DEFAULT_INSTRUCTIONS_PROMPT
        await self._set_agent({"source": "user"}, name="habitus", prompt=prompt)
        registry = entity_registry.async_get(hass)
        (agent,) = entity_registry.async_entries_for_config_entry(registry, self._entry.entry_id)
        self._agent = agent.entity_id

    async def _set_agent(self, context: Json, **options: str) -> None:
        flows = self._hass.config_entries.subentries
        flow = await flows.async_init((self._entry.entry_id, "conversation"), context=context)
        form = {"model": f"{MODEL}:latest", "llm_hass_api": ["assist"], **options}
        result = await flows.async_configure(flow["flow_id"], form)
        if result.get("reason") != "reconfigure_successful":
            _created(result)
        await self._hass.async_block_till_done()

    async def _let_time_pass(self, rng: Random) -> None:
        timers = self._hass.data[intent.TIMER_DATA]
        for timer in list(timers.timers):
            await timers.async_cancel_timer(timer)
        if bought := [item.uid for item in self._list.todo_items]:
            await self._list.async_delete_todo_items(bought)
        sensors = [self._entities[sensor.name] for sensor in self._home.having("sensor")]
        for entity in (*sensors, *rng.sample(list(self._entities.values()), 3)):
            entity.set_by_hand(rng.choice(entity.readings))

    async def _hear(self, utterance: Utterance, matcher: bool) -> None:
        """As a voice pipeline does, once it has the words."""
        hass, context = self._hass, core.Context()
        for verb, target, _ in utterance.actions:
            if verb in NEEDED_STATES:
                self._entities[target].set_by_hand(NEEDED_STATES[verb])
        with chat_session.async_get_chat_session(
            hass, self._conversation, context=context
        ) as session:
            self._conversation = session.conversation_id
            fields = {
                "text": utterance.text,
                "context": context,
                "conversation_id": session.conversation_id,
                "device_id": self._speakers[utterance.room],
                "satellite_id": None,
                "language": "en",
                "agent_id": self._agent,
            }
            heard = conversation.ConversationInput(**fields)
            with conversation.async_get_chat_log(hass, session, heard) as log:
                if matcher and (
                    match := await conversation.async_handle_intents(
                        hass, heard, log, intent_filter=lambda m: m.intent.name in AGENT_INTENTS
                    )
                ):
                    speech = match.speech.get("plain", {}).get("speech", "")
                    content = conversation.AssistantContent(
                        agent_id=conversation.HOME_ASSISTANT_AGENT, content=speech
                    )
                    log.async_add_assistant_content_without_tools(content)
                    return
                response = (await conversation.async_converse(hass, **fields)).response
        if response.error_code:
            raise SystemExit(f"Home Assistant failed on {utterance.text!r}: {response.speech}")


def _created(result: Json) -> Json:
    if result["type"] != "create_entry":
        raise SystemExit(f"a set-up dialog of Home Assistant failed: {result}")
    return result


async def _start(folder: Path) -> core.HomeAssistant:
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    (folder / "configuration.yaml").write_text(
        "homeassistant: {time_zone: UTC, unit_system: metric, language: en, country: GB}\n"
        f"http: {{server_host: 127.0.0.1, server_port: {port}}}\n"
    )
    hass = core.HomeAssistant(str(folder))
    hass.config.skip_pip = True
    loader.async_setup(hass)
    settings = await config.async_hass_config_yaml(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, settings)
    await loader.async_get_custom_components(hass)
    await bootstrap.async_load_base_functionality(hass)
    await core_config.async_process_ha_core_config(hass, settings["homeassistant"])
    for component in ("homeassistant", *COMPONENTS):
        if not await setup.async_setup_component(hass, component, settings):
            raise SystemExit(f"Home Assistant could not set up {component}")
    # Unless the address is confirmed, `http` listens on all addresses after five minutes.
    await (await async_get_and_load_store(hass)).async_promote_pending()
    await hass.async_start()
    return hass


class _Resolver(ThreadedResolver):
    """In the place of one that starts mDNS."""

    async def real_close(self) -> None:
        await self.close()


def _refuse_other_hosts(event: str, arguments: tuple[Any, ...]) -> None:
    if event in ("socket.bind", "socket.connect", "socket.sendto"):
        address = arguments[1]
        if isinstance(address, tuple) and not ipaddress.ip_address(address[0]).is_loopback:
            raise PermissionError(f"{address[0]} is not loopback")


@contextmanager
def running_house(home: Home) -> Iterator[House]:
    """From here on, this process can open no socket off loopback."""
    sys.addaudithook(_refuse_other_hosts)
    logging.basicConfig(level=logging.ERROR)
    with (
        patch("homeassistant.components.network.util.async_get_source_ip", lambda _: "127.0.0.1"),
        patch("homeassistant.helpers.aiohttp_client._async_make_resolver", lambda _: _Resolver()),
        TemporaryDirectory(prefix="habitus-house-") as folder,
        asyncio.Runner() as runner,
    ):
        house = House(home, runner, Path(folder))
        try:
            yield house
        finally:
            house.stop()
