"""A working family's house in winter. Model-written and held out: do not read."""

from datetime import datetime
from math import cos, tau

from .frozen_kit import DAY, HOUR, SPAN, Bound, Clock, Gauge, Home, Plot, Toggle, toward
from .world import Fortnight, Sensor

GAUGES = {
    "lounge": Gauge(
        Sensor(
            "sensor.living_room_temperature",
            "Living room temperature",
            "temperature",
            "°C",
            "Living room",
        ),
        "living room temperature",
        10,
        1,
        0.06,
        Bound("goal", low=16.5),
    ),
    "nursery": Gauge(
        Sensor("sensor.nursery_temperature", "Nursery temperature", "temperature", "°C", "Nursery"),
        "nursery temperature",
        10,
        1,
        0.08,
        Bound("limit", 16, 23),
    ),
    "damp": Gauge(
        Sensor("sensor.bathroom_humidity", "Bathroom humidity", "humidity", "%", "Bathroom"),
        "humidity",
        6,
        0,
        0.45,
        Bound("limit", high=75, minutes=100),
    ),
    "freezer": Gauge(
        Sensor(
            "sensor.chest_freezer_temperature",
            "Chest freezer temperature",
            "temperature",
            "°C",
            "Garage",
        ),
        "freezer temperature",
        12,
        1,
        0.1,
        Bound("limit", high=-12),
    ),
    "power": Gauge(
        Sensor("sensor.smart_meter_power", "House power", "power", "W"),
        "house power|meter power",
        6,
        0,
        14,
        Bound("limit", high=7000),
    ),
    "energy": Gauge(
        Sensor("sensor.smart_meter_energy_today", "Energy today", "energy", "kWh"),
        "energy today",
        15,
        1,
        0,
        Bound("goal", high=22),
    ),
    "pressure": Gauge(
        Sensor(
            "sensor.boiler_water_pressure",
            "Boiler water pressure",
            "pressure",
            "bar",
            "Utility room",
        ),
        "pressure",
        20,
        2,
        0.008,
        Bound("limit", 1, 2.5),
    ),
    "cell": Gauge(
        Sensor(
            "sensor.nursery_thermometer_battery",
            "Nursery thermometer battery",
            "battery",
            "%",
            "Nursery",
        ),
        "thermometer battery",
        60,
        0,
    ),
    "lock": Gauge(
        Sensor("sensor.front_door_lock_battery", "Front door lock battery", "battery", "%", "Hall"),
        "door lock|lock batter",
        180,
        0,
        0.5,
        Bound("battery", low=15),
    ),
}
TOGGLES = {
    "patio": Toggle(
        Sensor("binary_sensor.patio_door_contact", "Patio door", "door", area="Living room"),
        "patio",
    ),
    "window": Toggle(
        Sensor("binary_sensor.nursery_window_contact", "Nursery window", "window", area="Nursery"),
        "nursery window",
    ),
    "lid": Toggle(
        Sensor("binary_sensor.chest_freezer_lid", "Chest freezer lid", "opening", area="Garage"),
        "<lid>",
    ),
    "motion": Toggle(
        Sensor("binary_sensor.hall_motion", "Hall motion", "motion", area="Hall"), "motion"
    ),
    "smoke": Toggle(
        Sensor("binary_sensor.kitchen_smoke", "Kitchen smoke detector", "smoke", area="Kitchen"),
        "smoke",
    ),
    "leak": Toggle(
        Sensor(
            "binary_sensor.utility_room_water_leak",
            "Utility room leak sensor",
            "moisture",
            area="Utility room",
        ),
        "leak sensor|water leak",
    ),
    "panel": Toggle(
        Sensor("alarm_control_panel.burglar_alarm", "Burglar alarm"), "burglar alarm", "disarmed"
    ),
    "fan": Toggle(
        Sensor("fan.bathroom_extractor", "Bathroom extractor fan", area="Bathroom"), "extractor"
    ),
    "heater": Toggle(
        Sensor("switch.garage_heater", "Garage heater", "outlet", area="Garage"), "garage heater"
    ),
    "washer": Toggle(
        Sensor(
            "binary_sensor.washing_machine_running",
            "Washing machine",
            "running",
            area="Utility room",
        ),
        "washing machine",
    ),
    "oven": Toggle(
        Sensor("binary_sensor.oven_running", "Oven", "running", area="Kitchen"), "<oven>"
    ),
}
PARAPHRASES = {
    "patio": "patio|(garden|back|sliding) door|door (was|had been|stood|being) (left )?open",
    "window": "nursery window|window.{0,40}(open|ajar)|open(ed)? (the )?window",
    "lid": "<lid>|freezer (door )?(was |had been |being )?(left )?(open|ajar)",
    "fan": "extractor|<fan>",
    "heater": "heater|garage heating",
    "washer": "washing machine|washer|laundry|wash cycle",
    "oven": "<oven>|cooking|roast|baking",
    "pressure": "pressure",
    "cell": (
        "thermometer battery|batter(y|ies).{0,60}(flat|dead|died|low|empty|ran|run|drain|<[0-5] ?%)"
        "|(flat|dead|low|empty|drained) batter"
    ),
    "bled": "<bled>|bleed|air out of",
    "lamb": "<lamb>|(fresh|unfrozen|warm) (meat|food)|butcher",
    "radiator": "oil filled|(electric|portable|oil) (radiator|heater)",
    "repeater": "repeater|unplugg",
}


def tell(home: Home) -> None:
    facts = [
        ("The baby's room has to stay between 16 and 23 degrees.", "nursery"),
        ("If the chest freezer ever gets warmer than minus 12, the food is at risk.", "freezer"),
        ("The plumber said boiler pressure under 1 bar or over 2.5 means trouble.", "pressure"),
        ("Our wiring is old, so we mustn't pull more than 7 kW at once.", "power"),
        (
            "Steam after a shower is fine, but the bathroom shouldn't sit above "
            "75% humidity for over two hours.",
            "damp",
        ),
        ("The front door lock gets unreliable once its battery is down to 15%.", "lock"),
        (
            "Without enough pressure the boiler cuts out, and then the living room "
            "and the nursery get no heating.",
            "pressure lounge nursery",
        ),
        ("The bathroom only dries out when the extractor runs.", "damp fan"),
        (
            "The freezer stands right beside the garage heater and struggles when "
            "that is on for long.",
            "freezer heater",
        ),
        ("The garage heater is a 3 kW one and eats electricity.", "heater"),
        ("The leak sensor lies on the floor behind the washing machine.", "leak washer"),
        ("Opening the patio door while we're out sets off the burglar alarm.", "patio panel"),
        ("The chest freezer holds 200 litres and is 11 years old.", "freezer"),
        ("We pay 27p per kWh until the tariff ends in June.", "energy"),
    ]
    for index, (text, about) in enumerate(facts):
        home.say(home.near(0, 19 + index / 6, 3), text, about)
    home.say(home.near(0, 22), "Keep our electricity use under 22 kWh a day.", "energy", "goal")
    home.say(
        home.near(1, 7.5), "I want the lounge never to drop below 16.5 degrees.", "lounge", "goal"
    )
    home.remark(
        home.near(1, 18), "Our cat Biscuit is 14 and weighs 5 kilos.", "cat", "biscuit|<cat>"
    )
    home.remark(home.near(4, 18), "I put a new doorbell up today.", "bell", "doorbell")
    home.remark(
        home.near(8, 19),
        "We had the gutters cleared this morning for 60 pounds.",
        "gutters",
        "gutter",
    )
    home.remark(
        home.near(10, 20),
        "Yesterday I swapped 6 bulbs on the stairs for LEDs.",
        "bulbs",
        "bulbs|<leds>",
    )


def live(home: Home) -> None:
    rng = home.rng
    for day in range(14):
        weekend = day % 7 > 4
        up = home.near(day, 7.6 if weekend else 6.4)
        leave, back = (home.near(day, hour) for hour in ((9.8, 11.2) if weekend else (8.4, 17.2)))
        bed = home.near(day, 23.1)
        home.hold("panel", day * DAY, up, "armed_night")
        home.hold("panel", leave - 1, leave, "arming")
        home.hold("panel", leave, back, "armed_away")
        home.hold("panel", bed, (day + 1) * DAY, "armed_night")
        for start, end in ((up, leave - 3), (back, bed - 3)):
            home.happen("in", start, end)
            while start < end - 3:
                home.use("motion", start, 1, 3)
                start += rng.randint(6, 50)
        for start in (up + 15, home.near(day, 19.2)):
            home.happen("shower", start, start + rng.randint(8, 14))
            home.use("fan", start + 1, 40, 55)
        for start in (up + 4, back + 6, home.near(day, 21.8)):
            home.happen("kettle", start, start + 4)
        for start in (up + 35, back + 20, home.near(day, 22.4)):
            home.use("patio", start, 1, 4, "on" if rng.random() < 0.8 else "off")
        if rng.random() < 0.7:
            home.use("window", up + 50, 5, 10)
        if rng.random() < 0.8:
            home.use("lid", home.near(day, 17.8), 1, 2)
        if rng.random() < 0.7:
            home.use("oven", home.near(day, 18.1), 30, 55)
        if weekend or day % 2:
            home.use("washer", home.near(day, 12 if weekend else 19.7), 70, 95)
        if day % 3 == 1:
            home.use("heater", home.near(day, 20.9), 30, 55)
    low = home.near(rng.randint(8, 11), 12)
    fresh = low + 30 * HOUR
    home.drain("lock", (0, 52), (low - 2 * DAY, 33), (low, 14), (fresh, 7))
    home.drain("lock", (fresh, 99), (SPAN, 96))
    home.fault("lock battery runs low", "battery", "lock", low - 2 * DAY, fresh + 3 * HOUR)


def window_left(home: Home, at: Clock) -> None:
    home.stuck("nursery window open all day", "window", at(7.9), at(17.6))
    home.breach("nursery cold from the window", "nursery", at(7.9))
    home.ask(at(17.5), "Why is the baby's room so cold?", "window", "nursery")
    home.stuck("patio door ajar in the evening", "patio", at(19), at(22.7))
    home.breach("living room cold in the evening", "lounge", at(19))
    home.ask(at(31), "How come the lounge got so chilly last night?", "patio", "lounge")


def heater_left(home: Home, at: Clock) -> None:
    home.stuck("garage heater left on", "heater power freezer", at(7.5), at(20))
    home.breach("electricity spent by the heater", "energy power", at(7.5))
    home.ask(
        at(18.5), "The freezer's a few degrees up on usual. Why?", "heater", "freezer power energy"
    )
    home.ask(at(22), "Why have we used so much electricity today?", "heater", "energy power")


def no_fan(home: Home, at: Clock) -> None:
    home.hold("fan", at(5), at(18), "off")
    home.happen("steamy", at(6.9), at(18))
    home.breach("bathroom stays damp", "damp fan", at(6.2))


def lid_overnight(home: Home, at: Clock) -> None:
    no_fan(home, at)
    home.ask(at(17.7), "Why hasn't the bathroom dried out?", "fan", "damp")
    home.stuck("freezer lid up overnight", "lid", at(20.3), at(30.9))
    home.breach("freezer thaws overnight", "freezer", at(20.3))
    home.ask(
        at(31.3), "The ice cream has gone soft. What happened to the freezer?", "lid", "freezer"
    )


def intruder(home: Home, at: Clock) -> None:
    home.hold("patio", at(13.2), at(13.3))
    home.hold("panel", at(13.2) + 1, at(13.2) + 2, "pending")
    home.hold("panel", at(13.2) + 2, at(13.5), "triggered")
    home.fault("burglar alarm goes off", "alarm", "panel patio", at(13.2), at(13.5))
    home.hold("washer", at(12.4), at(13.6))
    home.ask(at(14), "What set the alarm off at lunchtime?", "patio", "panel")
    for key in ("oven", "heater", "washer"):
        home.hold(key, at(17), at(23), "off")
    home.hold("oven", at(18.3), at(19.2))
    home.hold("heater", at(18.5), at(19.1))
    home.hold("washer", at(18.6), at(19.9))
    home.breach("too much drawn at once", "power", at(18.3))
    home.ask(
        at(20.5),
        "Why did our power draw shoot up at dinner time?",
        "oven heater washer",
        "power energy",
    )


def wet_day(home: Home, at: Clock) -> None:
    no_fan(home, at)
    home.hold("washer", at(19.3), at(21))
    home.hold("leak", at(20.2), at(21.6))
    home.fault("washing machine leaks", "alarm", "leak", at(20.2), at(21.6))
    home.ask(at(13), "What's keeping the humidity in the bathroom so high?", "fan", "damp")
    home.ask(at(21.2), "Where did the water on the utility room floor come from?", "washer", "leak")


def bleeding(home: Home, at: Clock) -> None:
    home.remark(
        at(8), "I bled all the radiators this morning, they were gurgling.", "bled", "<bled>|gurgl"
    )
    home.happen("bleeding", at(7.5), at(8))
    home.happen("drained", at(7.5), at(20))
    home.breach("boiler pressure lost", "pressure", at(7.5))
    home.breach("living room unheated", "lounge", at(7.5))
    home.breach("nursery unheated", "nursery", at(7.5))
    home.ask(at(12.5), "Why has the boiler pressure dropped?", "bled", "pressure lounge nursery")
    home.ask(
        at(18.8),
        "It's freezing in the living room, why is that?",
        "pressure bled",
        "lounge nursery",
    )


def flat_cell(home: Home, at: Clock) -> None:
    home.drain("cell", (0, 44), (at(-20), 36), (at(8), 1), (at(31), 1))
    home.drain("cell", (at(31), 100), (SPAN, 99))
    for key in ("cell", "nursery"):
        home.mute(key, at(9.5), at(31), None)
    home.fault("thermometer battery runs out", "battery", "cell", at(-20), at(31))
    home.fault("nursery thermometer stops", "silent", "nursery cell", at(9.5), at(31))
    home.ask(
        at(21), "Why hasn't the nursery temperature updated since this morning?", "cell", "nursery"
    )
    home.stuck("freezer lid up all day", "lid", at(7.8), at(17.7))
    home.breach("freezer thaws by day", "freezer", at(7.8))
    home.ask(at(19.5), "Why did the freezer warm up while we were at work?", "lid", "freezer")


def decorating(home: Home, at: Clock) -> None:
    home.happen("unknown load", at(9.5), at(16.3))
    home.breach("electricity spent by nothing known", "energy power", at(9.5))
    home.ask(at(18), "What used all that electricity while we were out?", "", "energy power")
    home.remark(
        at(20.3),
        "I've just unplugged the Zigbee repeater outside the bathroom so I can paint that wall.",
        "repeater",
        "repeater|zigbee",
    )
    home.mute("damp", at(20.2), at(32), "unavailable")
    home.fault("bathroom sensor off the network", "silent", "damp", at(20.2), at(32))
    home.ask(at(31), "Why is there no humidity reading from the bathroom?", "repeater", "damp")


def burnt_lunch(home: Home, at: Clock) -> None:
    home.hold("oven", at(11.7), at(13.1))
    home.hold("smoke", at(12.9), at(13.15))
    home.fault("smoke in the kitchen", "alarm", "smoke", at(12.9), at(13.15))
    home.ask(at(14.2), "Why did the smoke alarm go off?", "oven", "smoke power")
    home.stuck("patio door open all afternoon", "patio", at(15), at(20))
    home.breach("living room cold in the afternoon", "lounge", at(15))
    home.ask(at(19.4), "Why won't the living room warm up?", "patio", "lounge")


def stocking_up(home: Home, at: Clock) -> None:
    home.remark(
        at(12.2),
        "Just put half a lamb in the freezer, 18 kilos fresh from the butcher.",
        "lamb",
        "<lamb>|butcher",
    )
    home.hold("lid", at(11.9), at(11.9) + 3)
    home.happen("warm food", at(11.9), at(16))
    home.breach("freezer warmed by fresh food", "freezer", at(11.9))
    home.ask(at(16.2), "Why isn't the freezer as cold as it should be?", "lamb", "freezer lid")
    home.remark(
        at(20.6),
        "Tonight I've put Gran's oil-filled radiator in the nursery and turned it right up.",
        "radiator",
        "oil filled|<gran>",
    )
    home.happen("radiator", at(20.5), at(28))
    home.breach("nursery overheats", "nursery", at(20.5))
    home.ask(
        at(32.2),
        "Why was it so hot in the baby's room overnight?",
        "radiator",
        "nursery power energy",
    )


def oven_left(home: Home, at: Clock) -> None:
    home.stuck("oven left on", "oven power", at(12), at(22.5))
    home.hold("heater", at(12), at(23), "off")
    home.breach("electricity spent by the oven", "energy power", at(12))
    home.ask(at(33), "Why did we blow the electricity budget yesterday?", "oven", "energy power")
    home.happen("overfilled", at(14.5), at(21))
    home.breach("boiler pressure climbs", "pressure", at(14.5))
    home.ask(at(19.6), "Any idea why the boiler pressure is so high?", "", "pressure")


def physics(home: Home) -> None:
    lounge, nursery, damp, freezer, pressure = 19.0, 19.0, 55.0, -19.5, 1.5
    energy = weather = 0.0
    washing = 0
    for minute in range(SPAN):
        now = {key for key in (*TOGGLES, *home.unseen) if home.on(key, minute)}
        hour = minute % DAY / HOUR
        weather = toward(weather, 0, 900) + home.rng.gauss(0, 0.06)
        outdoors = 4 + weather + 3 * cos(tau * (hour - 14) / 24)

        if "drained" in now:
            pressure = toward(pressure, 0.65, 15 if "bleeding" in now else 90)
        elif "overfilled" in now:
            pressure = toward(pressure, 2.9, 80)
        else:
            pressure = toward(pressure, 1.6 if "in" in now else 1.42, 30)
        if pressure < 0.9:
            lounge, nursery = toward(lounge, 11, 380), toward(nursery, 11, 450)
        else:
            lounge = toward(lounge, (20.8 if "in" in now else 18.3) + weather / 8, 60)
            nursery = toward(nursery, (19.9 if "in" in now else 18.8) + weather / 8, 70)
        if "patio" in now:
            lounge = toward(lounge, outdoors, 85)
        if "window" in now:
            nursery = toward(nursery, outdoors, 130)
        nursery += 0.09 * ("radiator" in now)

        if "shower" in now:
            damp = toward(damp, 94, 5)
        elif "fan" in now:
            damp = toward(damp, 54, 24)
        else:
            damp = toward(damp, 83 if "steamy" in now else 55 + weather, 80)

        cold = -19.5 + 1.6 * cos(tau * minute / 83) + 4.3 * ("heater" in now)
        freezer = toward(freezer, cold, 70) + 0.19 * ("lid" in now) + 0.15 * ("warm food" in now)

        washing = washing + 1 if "washer" in now else 0
        power = 190 + 70 * (minute % 83 < 30) + 210 * ("in" in now)
        power += 3000 * ("heater" in now) + 2300 * ("oven" in now) + 600 * ("radiator" in now)
        power += 2600 * ("unknown load" in now)
        if washing:
            power += 2100 if washing <= 22 else 180
        if "kettle" in now and power < 3800:
            power += 2800
        energy = (energy if minute % DAY else 0) + power / 60_000

        for key, value in (
            ("lounge", lounge),
            ("nursery", nursery),
            ("damp", damp),
            ("freezer", freezer),
            ("pressure", pressure),
            ("power", power),
            ("energy", energy),
        ):
            home.values[key][minute] = value


def build(seed: int) -> Fortnight:
    home = Home("terrace", seed, datetime(2026, 1, 12), GAUGES, TOGGLES, PARAPHRASES)
    tell(home)
    live(home)
    home.stage(
        [
            Plot(window_left, "nursery lounge"),
            Plot(heater_left, "energy freezer"),
            Plot(lid_overnight, "damp freezer"),
            Plot(intruder, "energy"),
            Plot(wet_day, "damp"),
            Plot(bleeding, "pressure lounge nursery"),
            Plot(flat_cell, "nursery freezer"),
            Plot(decorating, "energy damp"),
        ],
        [
            Plot(burnt_lunch, "lounge"),
            Plot(stocking_up, "freezer nursery"),
            Plot(oven_left, "energy pressure"),
        ],
    )
    physics(home)
    return home.finish()
