"""A potter's smallholding in early spring. Model-written."""

from datetime import datetime
from math import cos, tau

from .kit import DAY, HOUR, SPAN, Bound, Clock, Gauge, Home, Plot, Toggle, toward
from .world import Fortnight, Sensor

GAUGES = {
    "snug": Gauge(
        Sensor("sensor.snug_temperature", "Snug temperature", "temperature", "°C", "Snug"),
        "snug temperature",
        10,
        1,
        0.06,
        Bound("goal", low=16),
    ),
    "hot": Gauge(
        Sensor(
            "sensor.hot_water_temperature", "Hot water temperature", "temperature", "°C", "Landing"
        ),
        "hot water temperature",
        10,
        1,
        0.2,
        Bound("limit", low=40),
    ),
    "chicks": Gauge(
        Sensor("sensor.brooder_temperature", "Brooder temperature", "temperature", "°C", "Barn"),
        "brooder temperature",
        6,
        1,
        0.1,
        Bound("limit", 27, 37),
    ),
    "lamp": Gauge(
        Sensor("sensor.heat_lamp_power", "Heat lamp power", "power", "W", "Barn"),
        "heat lamp",
        10,
        0,
    ),
    "tank": Gauge(
        Sensor("sensor.rainwater_tank_level", "Rainwater tank level", None, "%", "Yard"),
        "tank level",
        15,
        0,
        0.2,
        Bound("goal", low=40),
    ),
    "radon": Gauge(
        Sensor("sensor.cellar_radon", "Cellar radon", None, "Bq/m³", "Cellar"),
        "cellar radon",
        20,
        0,
        3,
        Bound("limit", high=200),
    ),
    "damp": Gauge(
        Sensor("sensor.larder_humidity", "Larder humidity", "humidity", "%", "Larder"),
        "larder humidity",
        10,
        0,
        0.4,
        Bound("limit", high=72),
    ),
    "cell": Gauge(
        Sensor(
            "sensor.larder_hygrometer_battery",
            "Larder hygrometer battery",
            "battery",
            "%",
            "Larder",
        ),
        "hygrometer battery",
        60,
        0,
    ),
    "gate": Gauge(
        Sensor("sensor.gate_opener_battery", "Gate opener battery", "battery", "%", "Lane"),
        "gate opener",
        180,
        0,
        0.4,
        Bound("battery", low=20),
    ),
}
TOGGLES = {
    "door": Toggle(
        Sensor("binary_sensor.porch_door", "Porch door", "door", area="Porch"), "porch door"
    ),
    "pump": Toggle(Sensor("switch.heat_pump", "Heat pump", area="Yard"), "heat pump", "on"),
    "immersion": Toggle(
        Sensor("switch.immersion_heater", "Immersion heater", area="Landing"), "immersion", "on"
    ),
    "tap": Toggle(
        Sensor("valve.trough_valve", "Trough valve", "water", area="Paddock"),
        "trough valve",
        "closed",
    ),
    "fan": Toggle(
        Sensor("fan.underfloor_fan", "Underfloor fan", area="Cellar"), "underfloor fan", "on"
    ),
    "dryer": Toggle(
        Sensor("binary_sensor.tumble_dryer", "Tumble dryer", "running", area="Scullery"),
        "tumble dryer",
    ),
    "kiln": Toggle(Sensor("switch.kiln", "Kiln", "outlet", area="Studio"), "<kiln>"),
    "heat": Toggle(
        Sensor("binary_sensor.studio_heat_alarm", "Studio heat alarm", "heat", area="Studio"),
        "heat alarm",
    ),
    "sump": Toggle(
        Sensor("switch.sump_pump", "Sump pump", "outlet", area="Cellar"), "sump pump", "on"
    ),
    "flood": Toggle(
        Sensor(
            "binary_sensor.cellar_flood_sensor", "Cellar flood sensor", "moisture", area="Cellar"
        ),
        "flood sensor",
    ),
    "motion": Toggle(
        Sensor("binary_sensor.landing_motion", "Landing motion", "motion", area="Landing"), "motion"
    ),
}


def tell(home: Home) -> None:
    facts = [
        ("The chicks need the brooder no cooler than 27 and no hotter than 37.", "chicks"),
        ("Hot water below 40 degrees is no use to anybody.", "hot"),
        ("The surveyor told us to act if radon in the cellar passes 200.", "radon"),
        ("Flour and onions spoil in the larder above 72% humidity.", "damp"),
        ("The gate opener gives up when its battery gets under 20%.", "gate"),
        ("All the warmth in the brooder comes from the heat lamp.", "lamp chicks"),
        ("The snug is warmed by the heat pump, which ought to run day and night.", "pump snug"),
        ("We rely on the immersion for every drop of hot water.", "immersion hot"),
        ("The trough valve draws from the rainwater tank.", "tap tank"),
        ("We had the underfloor fan fitted to keep the radon down.", "fan radon"),
        ("The tumble dryer backs on to the larder, and its steam gets through.", "dryer damp"),
        ("There's a spring under the cellar, and only the sump pump keeps it out.", "sump flood"),
        ("The rainwater tank takes 1,500 litres and dates from 2009.", "tank"),
        ("There are 18 chicks in the brooder, 5 days old.", "chicks"),
    ]
    for index, (text, about) in enumerate(facts):
        home.say(home.near(0, 17 + index / 5, 3), text, about)
    home.say(home.near(0, 21), "Keep the rainwater tank at least 40% full.", "tank", "goal")
    home.say(home.near(1, 8), "I'd like the snug to stay above 16 degrees.", "snug", "goal")
    home.remark(home.near(1, 15), "Our donkey Clover turns 22 in May.", "donkey", "donkey")
    home.remark(home.near(3, 16), "Pruned the 4 apple trees this afternoon.", "trees", "pruned")
    home.remark(home.near(7, 12), "The farrier came today and took 45 pounds.", "shoes", "farrier")
    home.remark(home.near(10, 18), "I've just hung a new mirror on the stairs.", "mirror", "mirror")


def live(home: Home) -> None:
    rng = home.rng
    for day in range(14):
        up, bed = home.near(day, 7.3 if day % 7 > 4 else 6.3), home.near(day, 22.3)
        home.happen("up", up, bed)
        for key, least, most in (("motion", 10, 80), ("door", 70, 220)):
            start = up + rng.randint(2, 25)
            while start < bed:
                home.use(key, start, 1, 3)
                start += rng.randint(least, most)
        for start in (up + 10, home.near(day, 21.2)):
            home.happen("wash", start, start + rng.randint(6, 11))
        for hour in (7.8, 16.5):
            home.use("tap", home.near(day, hour), 8, 14, "open")
        if day % 2:
            home.use("dryer", home.near(day, 11), 45, 70)
        if day % 3 == 0:
            home.use("kiln", home.near(day, 9.5), 150, 190)
        if day % 4 == 1:
            home.use("pump", home.near(day, 5), 8, 15, "off")
            home.use("fan", home.near(day, 14), 5, 20, "off")
    low = home.near(rng.randint(7, 11), 10)
    fresh = low + 28 * HOUR
    home.drain("gate", (0, 61), (low - 2 * DAY, 40), (low, 19), (fresh, 9))
    home.drain("gate", (fresh, 100), (SPAN, 95))
    home.fault("gate battery runs low", "battery", "gate", low - 2 * DAY, fresh + 3 * HOUR)


def lamp_out(home: Home, at: Clock, start: float, end: float) -> None:
    home.happen("lamp out", at(start), at(end))
    home.breach("brooder cold without its lamp", "chicks lamp", at(start))


def fan_off(home: Home, at: Clock, start: float, end: float) -> None:
    home.stuck("underfloor fan stopped", "fan", at(start), at(end), "off")
    home.breach("radon builds up", "radon", at(start))


def blown_bulb(home: Home, at: Clock) -> None:
    lamp_out(home, at, 9, 15.5)
    home.ask(at(15), "The chicks are all huddled up. Why is the brooder cold?", "lamp", "chicks")
    fan_off(home, at, 19, 32)
    home.ask(at(31.5), "What's sent the radon up overnight?", "fan", "radon")


def overflow(home: Home, at: Clock) -> None:
    home.stuck("trough valve sticks open", "tap", at(7.9), at(15), "open")
    home.breach("tank drained into the trough", "tank", at(7.9))
    home.ask(at(16), "Where has all our rainwater gone?", "tap", "tank")
    home.stuck("porch door blows open", "door", at(22.6), at(30.2))
    home.breach("snug cold overnight", "snug", at(22.6))
    home.ask(at(30.6), "Why is the snug perishing this morning?", "door", "snug")


def tripped(home: Home, at: Clock) -> None:
    home.stuck("immersion trips", "immersion", at(5.5), at(19.5), "off")
    home.breach("hot water runs cold", "hot", at(5.5))
    home.ask(at(19), "How come the hot water is only lukewarm?", "immersion", "hot")
    home.stuck("sump pump off overnight", "sump", at(21), at(31), "off")
    home.hold("flood", at(27), at(32))
    home.fault("cellar floods", "alarm", "flood", at(27), at(32))
    home.ask(at(31.2), "Why am I standing in a puddle in the cellar?", "sump", "flood")


def long_firing(home: Home, at: Clock) -> None:
    home.stuck("kiln never cuts out", "kiln", at(9.3), at(20.2))
    home.hold("heat", at(19.8), at(20.4))
    home.fault("studio overheats", "alarm", "heat", at(19.8), at(20.4))
    home.ask(at(21), "What made the alarm in the studio go off?", "kiln", "heat")
    home.happen("seepage", at(8), at(16))
    home.breach("radon rises for nothing known", "radon", at(8))
    home.ask(at(15.5), "Is there a reason the radon is so high today?", "", "radon")


def lockout(home: Home, at: Clock) -> None:
    home.stuck("heat pump locks out", "pump", at(8), at(18.5), "off")
    home.breach("snug unheated", "snug", at(8))
    home.ask(at(17.8), "I've got my coat on in the snug. Why's it so cold?", "pump", "snug")
    home.stuck("dryer runs all night", "dryer", at(21), at(30.5))
    home.breach("larder damp from the dryer", "damp", at(21))
    home.ask(at(31), "Why are the larder walls running with damp?", "dryer", "damp")


def flat_cell(home: Home, at: Clock) -> None:
    home.drain("cell", (0, 49), (at(-24), 37), (at(7), 2), (at(33), 2))
    home.drain("cell", (at(33), 100), (SPAN, 98))
    for key in ("cell", "damp"):
        home.mute(key, at(8.2), at(33), None)
    home.fault("hygrometer battery runs out", "battery", "cell", at(-24), at(33))
    home.fault("larder hygrometer stops", "silent", "damp cell", at(8.2), at(33))
    home.ask(at(20.5), "Why has the larder humidity not budged since breakfast?", "cell", "damp")
    lamp_out(home, at, 23, 30.5)
    home.ask(at(33), "Why did the brooder get so chilly in the night?", "lamp", "chicks")


def tucked_in(home: Home, at: Clock) -> None:
    fan_off(home, at, 6.5, 18)
    home.ask(at(20), "Why did the cellar go over on radon this afternoon?", "fan", "radon")
    home.remark(
        at(20.8), "Frost is due, so I've thrown an old duvet over the brooder.", "duvet", "duvet"
    )
    home.happen("covered", at(20.6), at(30))
    home.breach("brooder overheats", "chicks", at(20.6))
    home.ask(at(29.8), "The chicks are panting. What's made them so hot?", "duvet", "chicks")


def moved_hub(home: Home, at: Clock) -> None:
    home.happen("crack", at(9), at(14))
    home.breach("tank drained by nothing known", "tank", at(9))
    home.ask(at(15), "Why did the tank level fall so far this morning?", "", "tank")
    home.remark(
        at(18.2),
        "Just carried the radio hub from the cellar steps up to the loft.",
        "hub",
        "radio hub",
    )
    home.mute("radon", at(18), at(32), "unavailable")
    home.fault("radon monitor out of range", "silent", "radon", at(18), at(32))
    home.ask(at(22), "Why am I getting nothing from the radon monitor?", "hub", "radon")


def walkers(home: Home, at: Clock) -> None:
    home.stuck("porch door wedged open", "door", at(10), at(15))
    home.breach("snug cold by day", "snug", at(10))
    home.ask(at(14.5), "What's stopping the snug from getting warm?", "door", "snug")
    home.remark(
        at(18.4),
        "My cousins got back muddy and have had four baths in a row.",
        "baths",
        "cousins|four baths",
    )
    home.happen("wash", at(17), at(18.4))
    home.breach("hot water used up", "hot", at(17))
    home.ask(at(18.8), "Why has the hot water run out?", "baths", "hot")


def spring_clean(home: Home, at: Clock) -> None:
    home.remark(
        at(12.6),
        "Spent the morning jet washing the yard off the rainwater supply.",
        "jet",
        "jet wash",
    )
    home.happen("jet wash", at(9.5), at(12.5))
    home.breach("tank drained by cleaning", "tank", at(9.5))
    home.ask(at(14), "How did the tank get this low?", "jet", "tank")
    home.stuck("immersion off overnight", "immersion", at(20), at(32), "off")
    home.breach("hot water cold by morning", "hot", at(20))
    home.ask(at(32.1), "My shower was stone cold. What happened?", "immersion", "hot")


def preserves(home: Home, at: Clock) -> None:
    home.remark(
        at(13),
        "I've left two steaming pans of marmalade to cool in the larder.",
        "jam",
        "marmalade",
    )
    home.happen("pans", at(12.8), at(17))
    home.breach("larder damp from the pans", "damp", at(12.8))
    home.ask(at(16.5), "Why has the humidity shot up in the larder?", "jam", "damp")
    home.stuck("kiln on all night", "kiln", at(19), at(29.4))
    home.hold("heat", at(29), at(29.6))
    home.fault("studio overheats at night", "alarm", "heat", at(29), at(29.6))
    home.ask(at(32), "The heat alarm woke us at five. What was that about?", "kiln", "heat")


def physics(home: Home) -> None:
    snug, hot, chicks, tank, radon, damp, weather = 19.0, 55.0, 32.0, 80.0, 80.0, 58.0, 0.0
    for minute in range(SPAN):
        now = {key for key in (*TOGGLES, *home.unseen) if home.on(key, minute)}
        weather = toward(weather, 0, 900) + home.rng.gauss(0, 0.06)
        swing = cos(tau * (minute % DAY / HOUR - 14) / 24)
        outdoors = 5 + weather + 3 * swing

        if "pump" in now:
            snug = toward(snug, (20.3 if "up" in now else 18.6) + weather / 8, 60)
        else:
            snug = toward(snug, 10, 400)
        if "door" in now:
            snug = toward(snug, outdoors, 75)
        hot = toward(hot, 56, 60) if "immersion" in now else toward(hot, 18, 650)
        hot -= 0.55 * ("wash" in now)

        lamp = 0 if "lamp out" in now else 150 + home.rng.gauss(0, 1.2)
        chicks = toward(chicks, 15 + lamp * 0.113 + 0.7 * swing + 8 * ("covered" in now), 70)

        drawn = 0.28 * ("tap" in now) + 0.4 * ("jet wash" in now) + 0.3 * ("crack" in now)
        tank = max(toward(tank, 82 + weather, 330) - drawn, 4)
        if "fan" in now:
            radon = toward(radon, 80 - 15 * swing + 200 * ("seepage" in now), 110)
        else:
            radon = toward(radon, 420, 450)
        damp = toward(damp, 57 + weather + 21 * ("dryer" in now) + 32 * ("pans" in now), 130)

        readings = (snug, hot, chicks, lamp, tank, radon, damp)
        for key, value in zip(GAUGES, readings, strict=False):
            home.values[key][minute] = value


def build(seed: int) -> Fortnight:
    home = Home("cottage", seed, datetime(2026, 3, 2), GAUGES, TOGGLES, {})
    tell(home)
    live(home)
    home.stage(
        [
            Plot(blown_bulb, "chicks radon"),
            Plot(overflow, "tank snug"),
            Plot(tripped, "hot"),
            Plot(long_firing, "kiln radon"),
            Plot(lockout, "snug damp"),
            Plot(flat_cell, "damp chicks"),
            Plot(tucked_in, "radon chicks"),
            Plot(moved_hub, "tank radon"),
        ],
        [Plot(walkers, "snug hot"), Plot(spring_clean, "tank hot"), Plot(preserves, "damp kiln")],
    )
    physics(home)
    return home.finish()
