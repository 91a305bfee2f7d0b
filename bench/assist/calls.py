"""The ways to spell an action as a call of Home Assistant's tools, and the ways to get it wrong."""

from assist.home import SHOPPING_LIST, Action, Home
from harness.chat import Json

TOOLS = {
    **dict.fromkeys(("on", "open", "lock"), "HassTurnOn"),
    **dict.fromkeys(("off", "close", "unlock"), "HassTurnOff"),
    **dict.fromkeys(("ask", "lit"), "GetLiveContext"),
    "brightness": "HassLightSet",
    "temperature": "HassClimateSetTemperature",
    "pause": "HassMediaPause",
    "resume": "HassMediaUnpause",
    "next": "HassMediaNext",
    "volume": "HassSetVolume",
    "timer": "HassStartTimer",
    "cancel": "HassCancelTimer",
    "add": "HassListAddItem",
}
NUMBERS = {"brightness": "brightness", "temperature": "temperature", "volume": "volume_level"}
OPPOSITES = {"on": "off", "open": "close", "lock": "unlock"}
OPPOSITES |= {other: one for one, other in OPPOSITES.items()}


def unprefixed(tool: str) -> str:
    return tool.rpartition("__")[2]


def spellings(home: Home, action: Action) -> list[tuple[Json, int]]:
    """Arguments with one effect, and how often each is chosen."""
    verb, _, value = action
    if verb == "timer":
        minutes = int(value)
        padded = {"hours": 0, "minutes": minutes, "seconds": 0}
        return [({"minutes": minutes}, 90), (padded, 7), ({"seconds": 60 * minutes}, 3)]
    if verb == "cancel":
        return [({}, 100)]
    if verb == "add":
        items = ((value, 85), (value.capitalize(), 15))
        return [({"item": item, "name": SHOPPING_LIST}, weight) for item, weight in items]
    if verb == "lit":
        return [({"domain": "light"}, 60), ({"domain": ["light"]}, 40)]
    number = {NUMBERS[verb]: float(value) if "." in value else int(value)} if value else {}
    return [(target | number, weight) for target, weight in _targets(home, action)]


def _targets(home: Home, action: Action) -> list[tuple[Json, int]]:
    if action.target not in home.devices:
        lights = {"area": action.target}
        return [(lights | {"domain": ["light"]}, 88), (lights | {"domain": "light"}, 12)]
    name, domain, area, _ = home.devices[action.target]
    # The tool for temperatures takes no domain.
    listed: Json = {} if action.verb == "temperature" else {"domain": [domain]}
    bare: Json = {"domain": domain} if listed else {}
    found: list[tuple[Json, int]] = [
        ({"name": name} | listed, 50),
        ({"name": name}, 20),
        ({"name": name} | bare, 7),
    ]
    if area:
        found.append(({"name": name, "area": area} | listed, 15))
    if area and len(home.having(domain, area=area)) == 1:
        found.append(({"area": area} | listed, 12))
    return found


def slips(home: Home, action: Action) -> list[Action]:
    """The opposite action, another value, or another device of the kind."""
    found = [action._replace(verb=OPPOSITES[action.verb])] if action.verb in OPPOSITES else []
    if action.value:
        found += [action._replace(value=v) for v in home.values[action.verb][:2]]
    if action.verb != "ask" and action.target in home.devices:
        kin = home.having(home.devices[action.target].domain)
        found += [action._replace(target=device.name) for device in kin[:2]]
    return [slip for slip in found if slip != action]
