"""A gardener's bungalow in summer, in US units. Model-written and held out: do not read."""

from datetime import datetime
from math import cos, pi, sin, tau

from .frozen_kit import DAY, HOUR, SPAN, Bound, Clock, Gauge, Home, Plot, Toggle, toward
from .world import Fortnight, Sensor

GAUGES = {
    "fish": Gauge(
        Sensor("sensor.aquarium_temperature", "Aquarium temperature", "temperature", "°F", "Den"),
        "aquarium temperature",
        10,
        1,
        0.06,
        Bound("limit", 75, 82),
    ),
    "damp": Gauge(
        Sensor("sensor.basement_humidity", "Basement humidity", "humidity", "%", "Basement"),
        "basement humidity",
        10,
        0,
        0.5,
        Bound("limit", high=65),
    ),
    "glass": Gauge(
        Sensor(
            "sensor.greenhouse_temperature",
            "Greenhouse temperature",
            "temperature",
            "°F",
            "Greenhouse",
        ),
        "greenhouse temperature",
        10,
        1,
        0.3,
        Bound("limit", high=100),
    ),
    "air": Gauge(
        Sensor("sensor.bedroom_carbon_dioxide", "Bedroom CO2", "carbon_dioxide", "ppm", "Bedroom"),
        "<co2>|carbon dioxide",
        10,
        0,
        11,
        Bound("limit", high=1400),
    ),
    "dust": Gauge(
        Sensor("sensor.kitchen_pm2_5", "Kitchen PM2.5", "pm25", "µg/m³", "Kitchen"),
        "<pm2",
        8,
        0,
        0.6,
        Bound("limit", high=150),
    ),
    "water": Gauge(
        Sensor("sensor.flume_current_day", "Water used today", "water", "gal"),
        "water used today|flume",
        10,
        1,
        0,
        Bound("goal", high=250),
    ),
    "fridge": Gauge(
        Sensor(
            "sensor.refrigerator_temperature",
            "Refrigerator temperature",
            "temperature",
            "°F",
            "Kitchen",
        ),
        "(refrigerator|fridge) temperature",
        12,
        1,
        0.12,
        Bound("limit", high=44),
    ),
    "soil": Gauge(
        Sensor(
            "sensor.tomato_bed_soil_moisture", "Tomato bed soil moisture", "moisture", "%", "Yard"
        ),
        "soil moisture",
        15,
        1,
        0.15,
        Bound("goal", low=25),
    ),
    "cell": Gauge(
        Sensor(
            "sensor.tomato_bed_probe_battery", "Tomato bed probe battery", "battery", "%", "Yard"
        ),
        "probe battery",
        60,
        0,
    ),
}
TOGGLES = {
    "heater": Toggle(
        Sensor("switch.aquarium_heater", "Aquarium heater", "outlet", area="Den"),
        "aquarium heater",
        "on",
    ),
    "bucket": Toggle(
        Sensor(
            "binary_sensor.dehumidifier_bucket_full",
            "Dehumidifier bucket full",
            "problem",
            area="Basement",
        ),
        "bucket",
    ),
    "vent": Toggle(
        Sensor("cover.greenhouse_roof_vent", "Greenhouse roof vent", "window", area="Greenhouse"),
        "roof vent",
        "closed",
    ),
    "erv": Toggle(Sensor("fan.air_exchanger", "Air exchanger", area="Attic"), "exchanger", "on"),
    "valve": Toggle(
        Sensor("valve.garden_irrigation", "Garden irrigation", "water", area="Yard"),
        "irrigation",
        "closed",
    ),
    "door": Toggle(
        Sensor("binary_sensor.refrigerator_door", "Refrigerator door", "door", area="Kitchen"),
        "(refrigerator|fridge) door",
    ),
    "garage": Toggle(
        Sensor("binary_sensor.garage_door", "Garage door", "garage_door", area="Garage"),
        "garage door",
    ),
    "flood": Toggle(
        Sensor(
            "binary_sensor.basement_flood_sensor",
            "Basement flood sensor",
            "moisture",
            area="Basement",
        ),
        "flood sensor",
    ),
    "stove": Toggle(
        Sensor("binary_sensor.gas_cooktop", "Gas cooktop", "running", area="Kitchen"), "cooktop"
    ),
    "co": Toggle(
        Sensor(
            "binary_sensor.hallway_carbon_monoxide",
            "Hallway carbon monoxide",
            "carbon_monoxide",
            area="Hallway",
        ),
        "monoxide",
    ),
    "panel": Toggle(
        Sensor("alarm_control_panel.security_system", "Security system"),
        "security system",
        "disarmed",
    ),
}
PARAPHRASES = {
    "heater": "heater|heating (was|went|had been) (switched |turned )?off",
    "bucket": "bucket|dehumidifier",
    "vent": "<vents?>|roof (window|hatch)",
    "erv": "exchanger|ventilat|<fan>|<erv>",
    "valve": "irrigat|sprinkler|valve|watering|watered|drip line",
    "door": (
        "(refrigerator|fridge) door|door.{0,40}(open|ajar)"
        "|(refrigerator|fridge) (was |had been |being )?(left )?(open|ajar)"
    ),
    "garage": "garage",
    "stove": "cooktop|stove|burner|<hob>|cooking|frying",
    "cell": "batter(y|ies)",
    "pool": "<pool>",
    "change": (
        "water change|(changed|swapped|replaced|changing|swapping).{0,30}water"
        "|cold (tap|well|water)|from the tap"
    ),
    "carpets": "carpet|<rugs?>|shampoo",
    "extender": "extender|wi.?fi",
}


def tell(home: Home) -> None:
    facts = [
        ("My angelfish can't take water colder than 75 or warmer than 82.", "fish"),
        ("Mold starts in the cellar once the humidity gets past 65 percent.", "damp"),
        ("Anything over 100 in the greenhouse cooks the seedlings.", "glass"),
        ("I wake up with a headache if the CO2 where I sleep tops 1,400.", "air"),
        ("My insulin is in the fridge, so 44°F is the absolute max in there.", "fridge"),
        ("With my asthma, let me know any time fine particles go beyond 150.", "dust"),
        ("The aquarium heater is meant to be on around the clock.", "heater"),
        (
            "The dehumidifier quits when its bucket fills, and then the basement gets muggy.",
            "bucket damp",
        ),
        (
            "The roof vent is all that cools the greenhouse, and it should open "
            "itself each morning.",
            "vent glass",
        ),
        ("The bedroom gets its fresh air from the air exchanger.", "erv air"),
        (
            "The irrigation waters the tomato bed at 6 every morning for about 20 minutes.",
            "valve soil",
        ),
        (
            "The irrigation line runs along the basement wall, which seeps when "
            "the ground is soaked.",
            "valve flood",
        ),
        ("The garage door is wired into the security system.", "garage panel"),
        ("The aquarium is a 55 gallon with 9 fish in it.", "fish"),
        ("I planted 12 tomato plants this year, 30 inches apart.", "soil"),
    ]
    for index, (text, about) in enumerate(facts):
        home.say(home.near(0, 16 + index / 5, 3), text, about)
    home.say(
        home.near(0, 20), "Stay below 250 gallons of water a day this summer.", "water", "goal"
    )
    home.say(home.near(1, 8), "Keep the tomatoes' soil at 25% moisture or better.", "soil", "goal")
    home.remark(home.near(1, 17), "My pickup has 140,000 miles on it.", "truck", "pickup")
    home.remark(home.near(3, 17), "Hung a new bird feeder on the porch today.", "feeder", "feeder")
    home.remark(
        home.near(7, 18),
        "The piano tuner came by this afternoon and charged $120.",
        "piano",
        "piano",
    )
    home.remark(home.near(10, 8), "I repainted the mailbox yesterday.", "mailbox", "mailbox")


def live(home: Home) -> None:
    rng = home.rng
    for day in range(14):
        weekend = day % 7 > 4
        up, bed = home.near(day, 7.4 if weekend else 6.7), home.near(day, 22.4)
        leave, back = (home.near(day, hour) for hour in ((16, 17.3) if weekend else (9.1, 15.3)))
        for start, end in ((day * DAY, up), (bed, (day + 1) * DAY)):
            home.hold("panel", start, end, "armed_home")
            home.happen("asleep", start, end)
        home.use("garage", leave - 6, 2, 4)
        home.hold("panel", leave, back, "armed_away")
        home.use("garage", back + 1, 2, 5)
        if weekend:
            home.use("garage", home.near(day, 10), 25, 50)
        for start, end in ((up + 10, leave - 12), (back + 8, bed - 8)):
            while start < end:
                home.use("door", start, 1, 1)
                if rng.random() < 0.8:
                    home.happen("tap", start + 3, start + rng.randint(4, 7))
                start += rng.randint(20, 100)
        home.happen("tap", up + 5, up + rng.randint(13, 19))
        if day % 3 == 2:
            home.happen("tap", back + 40, back + 55)
        if rng.random() < 0.6:
            home.use("stove", up + 30, 6, 14)
        home.use("stove", home.near(day, 18.2), 15, 40)
        home.use("valve", day * DAY + 6 * HOUR, 19, 21, "open")
        home.hold("vent", home.near(day, 8.3), home.near(day, 19.3), "open")
        if day % 4 == 1:
            home.use("bucket", home.near(day, 20.5), 8, 25)
        if day % 5 == 1:
            home.use("erv", home.near(day, 17), 10, 25, "off")


def vent_shut(home: Home, at: Clock, until: float) -> None:
    home.hold("vent", at(6), at(until), "closed")
    home.breach("greenhouse overheats", "glass vent", at(8.3))


def stale_night(home: Home, at: Clock) -> None:
    home.stuck("air exchanger off overnight", "erv", at(20.5), at(31.5), "off")
    home.breach("bedroom air goes stale", "air", at(20.5))


def still_air(home: Home, at: Clock) -> None:
    vent_shut(home, at, 15.9)
    home.ask(at(15.7), "Why is it like a sauna in the greenhouse?", "vent", "glass")
    stale_night(home, at)
    home.ask(at(31.2), "Woke up with a headache. Why is the bedroom so stuffy?", "erv", "air")


def valve_stuck(home: Home, at: Clock) -> None:
    home.stuck("irrigation never shuts off", "valve soil", at(6.1), at(15.8), "open")
    home.breach("water spent on the garden", "water", at(6.1))
    home.hold("flood", at(13.4), at(18.5))
    home.fault("basement wall seeps", "alarm", "flood", at(13.4), at(18.5))
    home.ask(at(16.2), "Why is the basement floor wet?", "valve", "flood soil water damp")
    home.ask(at(21), "How did I go through so much water today?", "valve", "water soil flood")


def heater_off(home: Home, at: Clock) -> None:
    home.stuck("aquarium heater off all day", "heater", at(8.2), at(19.6), "off")
    home.breach("aquarium cools by day", "fish", at(8.2))
    home.ask(at(19.2), "The fish look sluggish. Why's their water so cold?", "heater", "fish")
    stale_night(home, at)
    home.ask(at(36), "What drove the CO2 up last night?", "erv", "air")


def bucket_full(home: Home, at: Clock) -> None:
    home.stuck("dehumidifier bucket not emptied", "bucket", at(7.7), at(21.3))
    home.breach("basement damp with the dehumidifier stopped", "damp", at(7.7))
    home.ask(at(20), "How come the cellar feels so clammy?", "bucket", "damp")
    home.hold("garage", at(11.6), at(11.75))
    home.hold("panel", at(11.6) + 1, at(11.9), "triggered")
    home.fault("security system goes off", "alarm", "panel garage", at(11.6), at(11.9))
    home.ask(
        at(12.3), "The neighbor says my siren was going. What tripped the alarm?", "garage", "panel"
    )


def forgetful(home: Home, at: Clock) -> None:
    home.stuck("fridge door ajar all day", "door", at(8.5), at(15.8))
    home.breach("fridge warm by day", "fridge", at(8.5))
    home.ask(at(16.4), "The milk is warm. What's up with the fridge?", "door", "fridge")
    home.stuck("burner left on", "stove dust", at(18), at(23.6))
    home.hold("co", at(23.4), at(24.1))
    home.fault("carbon monoxide in the hallway", "alarm", "co", at(23.4), at(24.1))
    home.ask(at(32), "Why did the carbon monoxide alarm sound last night?", "stove", "co dust air")


def flat_cell(home: Home, at: Clock) -> None:
    home.drain("cell", (0, 58), (at(-28), 41), (at(7), 2), (at(32), 2))
    home.drain("cell", (at(32), 100), (SPAN, 97))
    for key in ("cell", "soil"):
        home.mute(key, at(8.6), at(32), None)
    home.fault("soil probe battery runs out", "battery", "cell", at(-28), at(32))
    home.fault("soil probe stops", "silent", "soil cell", at(8.6), at(32))
    home.ask(at(20), "The tomato bed has shown the same number all day. Why?", "cell", "soil")
    home.stuck("garage door open all evening", "garage", at(15.9), at(22))


def dry_day(home: Home, at: Clock) -> None:
    home.hold("valve", at(5), at(8), "closed")
    home.breach("tomato bed dries out", "soil valve", at(6.3))
    home.ask(at(21.5), "Why is the tomato bed so dry?", "valve", "soil water")
    home.hold("stove", at(18), at(18.9))
    home.happen("searing", at(18.3), at(18.9))
    home.breach("kitchen air thick at dinner", "dust", at(18))
    home.ask(at(19.7), "Why did the air in the kitchen get so bad?", "stove", "dust")


def haze(home: Home, at: Clock) -> None:
    home.happen("haze", at(12), at(13.7))
    home.breach("kitchen air thick with nobody in", "dust", at(12))
    home.ask(at(16), "Why did the particle count jump while I was out?", "", "dust")
    home.remark(
        at(17.2),
        "I lent the backyard wifi extender to my sister just now, back tomorrow.",
        "extender",
        "extender|sister",
    )
    home.mute("glass", at(17), at(32.5), "unavailable")
    home.fault("greenhouse thermometer off the network", "silent", "glass", at(17), at(32.5))
    home.ask(at(21.4), "Why can't I see the greenhouse temperature anymore?", "extender", "glass")


def visit(home: Home, at: Clock) -> None:
    home.remark(
        at(11.4),
        "Filling up the big inflatable pool for the grandkids today.",
        "pool",
        "<pool>|grandkids",
    )
    home.happen("hose", at(11.2), at(12.4))
    home.breach("water spent on the pool", "water", at(11.2))
    home.ask(at(20.3), "Why am I over on water today?", "pool", "water")
    home.stuck("fridge door ajar overnight", "door", at(21.7), at(31.8))
    home.breach("fridge warm overnight", "fridge", at(21.7))
    home.ask(at(32.4), "Why did the refrigerator get so warm overnight?", "door", "fridge")


def chores(home: Home, at: Clock) -> None:
    home.remark(
        at(10.9),
        "Did a big water change on the aquarium this morning, straight from the cold tap.",
        "change",
        "water change|cold tap",
    )
    home.happen("cold water", at(10.4), at(10.7))
    home.happen("tap", at(10.4), at(10.6))
    home.breach("aquarium chilled by fresh water", "fish", at(10.4))
    home.ask(
        at(12),
        "Why did the fish tank's temperature drop all of a sudden?",
        "change",
        "fish heater water",
    )
    vent_shut(home, at, 15)
    home.ask(
        at(33), "The seedlings wilted yesterday. What made the greenhouse so hot?", "vent", "glass"
    )


def cleaning(home: Home, at: Clock) -> None:
    home.happen("unknown flow", at(9), at(15))
    home.breach("water spent by nothing known", "water", at(9))
    home.ask(at(18.9), "Where did all that water go today?", "", "water")
    home.remark(
        at(19.2),
        "I hung two soaking wet rugs to dry in the basement this evening.",
        "carpets",
        "<rugs>",
    )
    home.happen("wet rugs", at(19), at(27))
    home.hold("bucket", at(18), at(24), "off")
    home.breach("basement damp from wet rugs", "damp", at(19))
    home.ask(at(23), "Why is the humidity climbing downstairs?", "carpets", "damp")
    home.stuck("aquarium heater off overnight", "heater", at(21.5), at(32.2), "off")
    home.breach("aquarium cools overnight", "fish", at(21.5))
    home.ask(at(34), "What made the aquarium cool off overnight?", "heater", "fish")


def physics(home: Home) -> None:
    fish, damp, glass, air, dust, fridge, soil = 78.3, 51.0, 64.0, 750.0, 6.0, 37.5, 34.0
    water = weather = cloud = 0.0
    for minute in range(SPAN):
        now = {key for key in (*TOGGLES, *home.unseen) if home.on(key, minute)}
        hour = minute % DAY / HOUR
        weather = toward(weather, 0, 900) + home.rng.gauss(0, 0.06)
        cloud = toward(cloud, 0, 60) + home.rng.gauss(0, 0.015)
        sun = max(0, sin(pi * (hour - 6) / 14)) * (1 - min(abs(cloud), 0.3))
        swing = cos(tau * (hour - 15) / 24)

        glass = toward(glass, 68 + weather + 8 * swing + sun * (14 if "vent" in now else 46), 30)
        if "heater" in now:
            fish = toward(fish, 78.4 + 0.5 * swing + 0.5 * cos(tau * minute / 110), 130)
        else:
            fish = toward(fish, 70, 480)
        fish -= 0.36 * ("cold water" in now)

        if "bucket" in now:
            damp = toward(damp, 76, 330)
        else:
            damp = toward(damp, 51 + weather + 2 * swing + 5 * ("flood" in now), 90)
        damp += 0.25 * ("wet rugs" in now)

        air += 4.6 * ("asleep" in now)
        air = toward(air, 470, 90 if "erv" in now else 520)

        dust = toward(dust, 6 + weather / 2, 28) + 1.9 * ("stove" in now)
        dust += 9 * ("searing" in now) + 7 * ("haze" in now)

        fridge = toward(fridge, 37.3 + 1.8 * cos(tau * minute / 67), 40) + 0.36 * ("door" in now)
        soil = toward(soil, 46, 8) if "valve" in now else soil - 0.003 - 0.02 * sun

        flow = 2.4 * ("valve" in now) + 1.5 * ("tap" in now) + 5 * ("hose" in now)
        water = (water if minute % DAY else 0) + flow + 0.7 * ("unknown flow" in now)

        for key, value in (
            ("fish", fish),
            ("damp", damp),
            ("glass", glass),
            ("air", air),
            ("dust", max(dust, 3)),
            ("fridge", fridge),
            ("soil", soil),
            ("water", water),
        ):
            home.values[key][minute] = value


def build(seed: int) -> Fortnight:
    home = Home("bungalow", seed, datetime(2026, 7, 6), GAUGES, TOGGLES, PARAPHRASES)
    tell(home)
    live(home)
    home.stage(
        [
            Plot(still_air, "glass air"),
            Plot(valve_stuck, "water soil damp"),
            Plot(heater_off, "fish air"),
            Plot(bucket_full, "damp"),
            Plot(forgetful, "fridge dust"),
            Plot(flat_cell, "soil"),
            Plot(dry_day, "soil dust"),
            Plot(haze, "dust glass"),
        ],
        [
            Plot(visit, "water fridge"),
            Plot(chores, "fish glass"),
            Plot(cleaning, "water damp fish"),
        ],
    )
    physics(home)
    return home.finish()
