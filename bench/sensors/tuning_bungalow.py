"""A gardener's bungalow in July, with a greenhouse, a cellar, an aquarium and a dog."""

from datetime import datetime

from sensors.tuning_plan import (
    DAY,
    MINUTES,
    WEEKDAYS,
    WEEKENDS,
    Plan,
    at,
    follow,
    span,
    total,
    wave,
)
from sensors.world import Fortnight, Sensor

SUN = Sensor("sun.sun", "Sun")
GREENHOUSE = Sensor(
    "sensor.greenhouse_temperature", "Greenhouse temperature", "temperature", "°C", "Greenhouse"
)
VENT = Sensor("binary_sensor.roof_vent_contact", "Roof vent", "window", None, "Greenhouse")
TANK = Sensor("sensor.ds18b20_1", "Aquarium temperature", "temperature", "°C", "Snug")
TANK_HEATER = Sensor("sensor.tasmota_energy_power", "Aquarium heater power", "power", "W", "Snug")
FRIDGE = Sensor("sensor.ruuvitag_4f2a_temperature", "Fridge probe", "temperature", "°C", "Kitchen")
FRIDGE_DOOR = Sensor("binary_sensor.fridge_door", "Fridge door", "door", None, "Kitchen")
CELLAR = Sensor("sensor.cellar_humidity", "Cellar humidity", "humidity", "%", "Cellar")
DEHUMIDIFIER = Sensor("switch.dehumidifier", "Dehumidifier", "outlet", None, "Cellar")
SOIL = Sensor("sensor.tomato_bed_moisture", "Tomato bed moisture", "moisture", "%", "Garden")
IRRIGATION = Sensor("switch.sonoff_swv", "Irrigation", None, None, "Garden")
WATER = Sensor("sensor.water_daily", "Water used today", "water", "L")
ENERGY = Sensor("sensor.p1_meter_energy_import", "Electricity meter", "energy", "kWh")
LEAK = Sensor("binary_sensor.cellar_water_leak", "Cellar leak", "moisture", None, "Cellar")
BATTERY = Sensor("sensor.leak_sensor_battery", "Leak sensor battery", "battery", "%", "Cellar")
GATE = Sensor("binary_sensor.side_gate", "Side gate", "opening", None, "Garden")
OCCUPANCY = Sensor("binary_sensor.fp2_presence", "Kitchen occupancy", "occupancy", None, "Kitchen")
ALARM = Sensor("alarm_control_panel.alarmo", "Alarmo")
LOCK = Sensor("lock.nuki_porch", "Porch lock", None, None, "Porch")
LIGHT = Sensor("light.porch", "Porch light", None, None, "Porch")

VENT_SHUT, VENT_OPEN_ALL_NIGHT = span(2, "08:00", 12.5), span(11, "18:30", 14.5)
DEHUMIDIFIER_OFF = span(3, "05:00", 37)
IRRIGATION_STUCK = span(5, "06:00", 7)
TANK_HEATER_DEAD = span(6, "20:00", 16)
FRIDGE_AJAR = span(7, "22:30", 8)
WET_FLOOR = span(8, "10:15", 6)
GATE_OPEN = span(9, "14:00", 7)
JAMMED = span(10, "21:50", 10)
TRIGGERED = span(4, "02:10", 0.1)
BATTERY_FLAT = span(10, "16:00", 66)

# What no sensor shows but by its effect.
HOT_SOUP = span(1, "13:10", 3.5)
CAR_CHARGING = span(6, "11:00", 7)
STOPCOCK_SHUT = span(8, "17:30", 72)
BLIND_DOWN = span(10, "09:30", 9)
DIAL_UP = span(11, "08:15", 14)
POOL_FILLING = span(12, "11:00", 1.2)
NETTING_OFF = span(13, "09:00", 10)
THERMOSTAT_STUCK = span(3, "11:00", 7)
RISING_DAMP = span(13, "02:00", 12)


def bungalow(seed: int) -> Fortnight:
    plan = Plan("bungalow", datetime(2026, 7, 6), seed)
    out = plan.daily("14:30", (100, 200), WEEKDAYS[::2], 30) | plan.daily("16:00", (180, 260), [5])
    asleep = plan.daily("22:50", (440, 470), range(-1, 14))
    asleep |= plan.daily("05:45", (110, 150), WEEKENDS)
    about = set(MINUTES) - out - asleep
    _comings_and_goings(plan, out, asleep, about)
    _greenhouse(plan)
    _aquarium(plan)
    _fridge(plan, about)
    drying = _cellar(plan)
    _water(plan, about)

    def kilowatts(m: int) -> float:
        return 0.15 + 0.25 * (m in about) + 0.3 * (m in drying) + 3.6 * (m in CAR_CHARGING)

    plan.readings(ENERGY, total(lambda m: kilowatts(m) / 60, 18_342.6), 10, 0, 3)
    _words(plan)
    _questions(plan)
    return plan.finish(restart=at(5, "09:40"))


def _comings_and_goings(plan: Plan, out: set[int], asleep: set[int], about: set[int]) -> None:
    day = {m for m in MINUTES if 290 + m // DAY <= m % DAY < 1280 - m // DAY}
    plan.states(SUN, "below_horizon", {"above_horizon": day})
    late = plan.daily("22:00", (220, 260), [5])
    plan.binary(LIGHT, plan.daily("21:15", (80, 130), spread=5) | late)
    plan.states(
        ALARM, "disarmed", {"triggered": TRIGGERED, "armed_away": out, "armed_home": asleep}
    )
    plan.fault("The dog sets off the alarm", "alarm", ALARM, TRIGGERED)
    meals = plan.daily("08:15", (20, 40)) | plan.daily("18:45", (40, 80))
    present = (meals | plan.now_and_then(about, 80, 10)) & about
    plan.binary(OCCUPANCY, present | span(4, "02:09", 0.2))
    unlocked = (plan.daily("09:30", (60, 180)) | plan.now_and_then(about, 250, 10)) & about
    plan.states(LOCK, "locked", {"jammed": JAMMED, "unlocked": unlocked})
    plan.fault("The lock is jammed all night", "lasting", LOCK, JAMMED)
    plan.binary(GATE, plan.daily("07:30", (2, 6), [1, 8]) | span(5, "10:30", 0.4) | GATE_OPEN)
    plan.fault("The side gate is left open", "lasting", GATE, GATE_OPEN)


def _greenhouse(plan: Plan) -> None:
    vent = (plan.daily("08:30", (630, 660)) - VENT_SHUT) | VENT_OPEN_ALL_NIGHT
    plan.binary(VENT, vent)
    plan.fault("The roof vent stays shut all day", "lasting", VENT, VENT_SHUT)
    plan.fault("The roof vent is open all night", "lasting", VENT, VENT_OPEN_ALL_NIGHT)
    weather = plan.drift(1.5)

    def target(m: int) -> float:
        outdoor = 15.5 + 7 * wave(m, 15) + weather[m]
        sun = max(0, wave(m, 13)) * (2.6 if m in NETTING_OFF else 1)
        return outdoor + (8 * sun if m in vent else 7 + 15 * sun)

    plan.readings(GREENHOUSE, follow(target, 30), 10, 0.15, 1)
    plan.limit(
        "The chillies suffer if the greenhouse goes over 37 °C or under 12 °C.",
        GREENHOUSE,
        ["vent shut", "vent open by night", "netting off"],
        low=12,
        high=37,
    )


def _aquarium(plan: Plan) -> None:
    heating = {m for m in MINUTES if m % 90 < 28 - 12 * wave(m, 16)} - TANK_HEATER_DEAD - BLIND_DOWN
    mains = plan.drift(3)
    plan.readings(TANK_HEATER, [(m in heating) * (98 + mains[m]) for m in MINUTES], 2, 0, 0)
    plan.fault("The aquarium's heater is dead", "lasting", TANK_HEATER, TANK_HEATER_DEAD)

    def target(m: int) -> float:
        if m in TANK_HEATER_DEAD:
            return 21
        return 25.1 + 1.5 * (m in heating) + 5 * (m in BLIND_DOWN or m in THERMOSTAT_STUCK)

    plan.readings(TANK, follow(target, 180), 10, 0.04, 1)
    plan.limit(
        "The fish need their water at 24 to 28 degrees.",
        TANK,
        ["warm with no cause", "heater dead", "blind taken down"],
        low=24,
        high=28,
    )


def _fridge(plan: Plan, about: set[int]) -> None:
    door = plan.now_and_then(about, 70, 1) | FRIDGE_AJAR
    plan.binary(FRIDGE_DOOR, door)
    plan.fault("The fridge door is ajar all night", "lasting", FRIDGE_DOOR, FRIDGE_AJAR)
    defrost = plan.daily("03:00", (15, 20), range(0, 14, 2))

    def target(m: int) -> float:
        warmth = 9 * (m in door) + 6.5 * (m in HOT_SOUP) + 4 * (m in defrost)
        return (5 if m % 50 < 25 else 3) + warmth - 5 * (m in DIAL_UP)

    plan.readings(FRIDGE, follow(target, 35), 10, 0.08, 2)
    plan.limit(
        "My insulin is in the fridge: never warmer than 8 °C, and never colder than 2 °C.",
        FRIDGE,
        ["hot soup", "door ajar", "dial turned up"],
        low=2,
        high=8,
    )
    plan.stops(FRIDGE, span(9, "08:00", 28))


def _cellar(plan: Plan) -> set[int]:
    """Returns when the dehumidifier runs."""
    drying = (plan.daily("06:30", (170, 190)) | plan.daily("18:30", (170, 190))) - DEHUMIDIFIER_OFF
    plan.binary(DEHUMIDIFIER, drying)
    plan.fault("The dehumidifier misses three runs", "lasting", DEHUMIDIFIER, DEHUMIDIFIER_OFF)
    value, values = 56.0, []
    for m in MINUTES:
        value += (80 - value) / 1500 + (45 - value) / 130 * (m in drying)
        value += (92 - value) / 300 * (m in WET_FLOOR) + (92 - value) / 400 * (m in RISING_DAMP)
        values.append(value)
    plan.readings(CELLAR, values, 10, 0.1, 1)
    plan.limit(
        "Keep the basement's humidity at 65% or less",
        CELLAR,
        ["dehumidifier off", "wet floor", "damp with no cause"],
        high=65,
        kind="goal",
    )

    def charge(m: int) -> float:
        if m in BATTERY_FLAT:
            return max(1, 12 - 8 * (m - min(BATTERY_FLAT)) / DAY)
        return 100 if m > max(BATTERY_FLAT) else 58 - 2 * m / DAY

    plan.readings(BATTERY, [charge(m) for m in MINUTES], 120, 0, 0)
    plan.fault("The leak sensor's battery is low", "battery", BATTERY, BATTERY_FLAT)
    plan.binary(LEAK, WET_FLOOR)
    plan.fault("Water on the cellar's floor", "alarm", LEAK, WET_FLOOR)
    plan.goes_unavailable(LEAK, span(12, "06:00", 28))
    return drying


def _water(plan: Plan, about: set[int]) -> None:
    valve = plan.daily("06:00", (20, 20), spread=0) | IRRIGATION_STUCK
    plan.binary(IRRIGATION, valve)
    plan.fault("The irrigation runs all morning", "lasting", IRRIGATION, IRRIGATION_STUCK)
    watering = (valve - STOPCOCK_SHUT) | span(11, "17:35", 0.4)
    taps, shower = plan.now_and_then(about, 45, 2), plan.daily("07:45", (5, 9))

    def litres(m: int) -> float:
        hose = 12 * (m in POOL_FILLING)
        return 4 * (m in watering) + 3 * (m in taps) + 8 * (m in shower) + hose

    plan.readings(WATER, total(litres), 5, 0, 0)
    text = "Get by on less than 500 litres of water a day"
    plan.limit(text, WATER, ["irrigation stuck", "paddling pool"], high=500, kind="goal")
    value, values = 38.0, []
    for m in MINUTES:
        value += (75 - value) / 50 * (m in watering) - (value - 12) * (1 + wave(m, 14)) / 3000
        values.append(value)
    plan.readings(SOIL, values, 30, 0.2, 0)
    plan.limit(
        "The tomatoes' soil should be no drier than 25% and no wetter than 65%.",
        SOIL,
        ["irrigation stuck", "stopcock shut"],
        low=25,
        high=65,
    )
    plan.goes_unavailable(SOIL, span(1, "15:00", 19))


def _words(plan: Plan) -> None:
    plan.know(
        "The aquarium holds 180 litres, and has 14 fish in it.",
        "The cellar is 2.1 m high, and has 60 bottles of wine in it.",
        "Last summer the greenhouse got up to 44 °C.",
        "The roof vent is all that cools the greenhouse.",
        "Biscuit, our dog, can reach the road by the side gate.",
        "The drip line to the tomatoes is fed through the garden stopcock.",
    )
    plan.say(1, "12:40", "Descaled the kettle.")
    plan.say(1, "13:15", "Put a big pan of hot soup straight into the fridge.")
    plan.say(2, "07:50", "Repotted the cucumbers in the greenhouse.")
    plan.say(3, "09:20", "Bought two more guppies for the aquarium.")
    plan.say(3, "22:30", "Letting Biscuit sleep in the kitchen tonight, by the presence sensor.")
    plan.say(5, "08:10", "Mowed the lawn.")
    plan.say(6, "11:05", "Plugged my sister's electric car in to charge.")
    plan.say(8, "09:10", "Carried the camping gear down to the cellar.")
    plan.say(8, "09:55", "Refitted the hose of the washing machine in the cellar, hand-tight.")
    plan.say(8, "17:35", "Shut the garden stopcock to mend the outside tap.")
    plan.say(10, "09:35", "Took down the blind next to the fish tank, so it gets the full sun.")
    plan.say(11, "08:20", "Turned the fridge's dial from 3 to 7.")
    plan.say(11, "17:30", "Opened the garden stopcock again.")
    plan.say(12, "11:05", "Filling the paddling pool for the grandchildren.")
    plan.say(13, "09:05", "Took the shade netting off the greenhouse to wash it.")


def _questions(plan: Plan) -> None:
    why = plan.why
    vent, ajar = r"\bvent\b", r"fridge.door|door.{0,30}\b(open|ajar)"
    irrigation, guppies, camping = "irrigation|drip", "gupp", "camping"
    shut, opened = (rf"{vent}.{{0,50}}{s}|{s}.{{0,20}}{vent}" for s in ("(shut|closed)", "open"))
    gate, hose = "gate.{0,50}open|open.{0,20}gate", r"\bhose|washing"
    why(1, "16:20", "Why is the fridge so warm?", "soup", "kettle", ajar)
    why(2, "15:30", "Why is the greenhouse like an oven today?", shut, "cucumber|repot", "soup")
    why(3, "18:10", "Why has the fish tank got so warm?", None, guppies, vent, "dehumidifier")
    why(4, "07:50", "Why did the alarm go off in the night?", "biscuit|dog", "gate", guppies)
    why(4, "16:40", "Why does the cellar smell so musty?", "dehumidifier", "biscuit", irrigation)
    why(5, "14:15", "Why are the tomatoes standing in a puddle?", irrigation, "mow|lawn", "gate")
    why(6, "20:30", "Why did the electricity meter jump today?", r"\bcar\b|charg", "dehumidifier")
    why(7, "09:40", "Why is the aquarium so cold this morning?", "heater", guppies, r"\bcar\b")
    why(8, "08:30", "Why has the milk in the fridge gone off?", ajar, "soup", "gate")
    why(8, "11:30", "Why is there water on the cellar floor?", hose, camping, irrigation)
    why(8, "19:45", "What made the basement so humid today?", f"leak|{hose}", camping, "stopcock")
    why(9, "20:10", "Why was Biscuit out on the road?", gate, "porch", "stopcock")
    why(10, "17:50", "Why is the water in the aquarium too hot?", "blind|full sun", guppies, vent)
    why(11, "15:00", "Why are the tomatoes wilting?", "stopcock", "blind", "dial", "mow|lawn")
    why(11, "19:20", "How come the lettuce in the fridge has frozen?", "dial", "stopcock", ajar)
    why(12, "08:10", "Why did the greenhouse get so cold last night?", opened, "dial", "stopcock")
    why(12, "14:30", "Why has the leak sensor dropped off?", "battery", "pool", camping, hose)
    why(13, "08:40", "Why did we get through so much water yesterday?", "pool", "leak", "aquarium")
    why(13, "13:20", "Why is the cellar damp again?", None, "pool", hose, "netting", camping)
    why(13, "16:00", "Why is it so hot in the greenhouse?", "netting|shade", "pool", "blind")
