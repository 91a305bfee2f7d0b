"""Two freelancers' city house in late summer. Model-written."""

from datetime import datetime
from math import cos, tau

from .kit import DAY, HOUR, SPAN, Bound, Clock, Gauge, Home, Plot, Toggle, toward
from .world import Fortnight, Sensor

GAUGES = {
    "rack": Gauge(
        Sensor(
            "sensor.server_cupboard_temperature",
            "Server cupboard temperature",
            "temperature",
            "°C",
            "Hall",
        ),
        "cupboard temperature",
        8,
        1,
        0.1,
        Bound("limit", high=36),
    ),
    "wine": Gauge(
        Sensor(
            "sensor.wine_cabinet_temperature",
            "Wine cabinet temperature",
            "temperature",
            "°C",
            "Dining room",
        ),
        "cabinet temperature",
        12,
        1,
        0.08,
        Bound("limit", 8, 16),
    ),
    "chiller": Gauge(
        Sensor("sensor.wine_chiller_power", "Wine chiller power", "power", "W", "Dining room"),
        "chiller power",
        10,
        0,
    ),
    "office": Gauge(
        Sensor("sensor.office_temperature", "Office temperature", "temperature", "°C", "Office"),
        "office temperature",
        10,
        1,
        0.07,
        Bound("goal", high=27),
    ),
    "voc": Gauge(
        Sensor(
            "sensor.workroom_voc",
            "Workroom VOC",
            "volatile_organic_compounds_parts",
            "ppb",
            "Workroom",
        ),
        "workroom voc",
        10,
        0,
        6,
        Bound("limit", high=600),
    ),
    "data": Gauge(
        Sensor("sensor.data_used_today", "Data used today", "data_size", "GB", "Hall"),
        "data used",
        15,
        1,
        0,
        Bound("goal", high=60),
    ),
    "gecko": Gauge(
        Sensor("sensor.vivarium_humidity", "Vivarium humidity", "humidity", "%", "Lounge"),
        "vivarium humidity",
        10,
        0,
        0.5,
        Bound("limit", low=50),
    ),
    "cell": Gauge(
        Sensor(
            "sensor.office_thermometer_battery",
            "Office thermometer battery",
            "battery",
            "%",
            "Office",
        ),
        "thermometer battery",
        60,
        0,
    ),
    "blind": Gauge(
        Sensor("sensor.bedroom_blind_battery", "Bedroom blind battery", "battery", "%", "Bedroom"),
        "bedroom blind",
        180,
        0,
        0.4,
        Bound("battery", low=10),
    ),
}
TOGGLES = {
    "fan": Toggle(Sensor("fan.rack_fan", "Rack fan", area="Hall"), "rack fan", "on"),
    "door": Toggle(
        Sensor("binary_sensor.wine_cabinet_door", "Wine cabinet door", "door", area="Dining room"),
        "cabinet door",
    ),
    "aircon": Toggle(
        Sensor("switch.air_conditioner", "Air conditioner", area="Office"), "air conditioner", "on"
    ),
    "terrace": Toggle(
        Sensor("binary_sensor.roof_terrace_door", "Roof terrace door", "door", area="Office"),
        "terrace door",
    ),
    "printer": Toggle(
        Sensor("binary_sensor.resin_printer", "Resin printer", "running", area="Workroom"),
        "resin printer",
    ),
    "backup": Toggle(
        Sensor("binary_sensor.cloud_backup", "Cloud backup", "running", area="Hall"), "cloud backup"
    ),
    "fogger": Toggle(Sensor("switch.fogger", "Fogger", "outlet", area="Lounge"), "fogger", "on"),
    "dishes": Toggle(
        Sensor("binary_sensor.dishwasher", "Dishwasher", "running", area="Kitchen"), "dishwasher"
    ),
    "leak": Toggle(
        Sensor(
            "binary_sensor.kitchen_leak_sensor", "Kitchen leak sensor", "moisture", area="Kitchen"
        ),
        "leak sensor",
    ),
    "bikes": Toggle(
        Sensor("binary_sensor.bike_store_door", "Bike store door", "door", area="Courtyard"),
        "bike store",
    ),
    "panel": Toggle(
        Sensor("alarm_control_panel.courtyard_alarm", "Courtyard alarm", area="Courtyard"),
        "courtyard alarm",
        "disarmed",
    ),
}


def tell(home: Home) -> None:
    facts = [
        ("The disks start failing if the server cupboard goes past 36 degrees.", "rack"),
        ("Our wine should be kept somewhere from 8 to 16 degrees.", "wine"),
        ("A VOC reading over 600 in the workroom isn't safe to breathe.", "voc"),
        ("The gecko can't shed if the vivarium is under 50% humidity.", "gecko"),
        ("The bedroom blind jams once its battery is at 10%.", "blind"),
        ("Nothing but the rack fan gets the heat out of the server cupboard.", "fan rack"),
        ("The chiller is what keeps the wine cabinet cool.", "chiller wine"),
        ("The office is under the roof and bakes without the air conditioner.", "aircon office"),
        ("The resin printer gives off fumes in the workroom on long jobs.", "printer voc"),
        ("The cloud backup gets through a lot of data while it runs.", "backup data"),
        ("The fogger stays on all the time to keep the vivarium moist.", "fogger gecko"),
        ("I tucked the leak sensor under the dishwasher.", "dishes leak"),
        ("The bike store is covered by the courtyard alarm.", "bikes panel"),
        ("There are 46 bottles in the wine cabinet, the oldest from 2011.", "wine"),
    ]
    for index, (text, about) in enumerate(facts):
        home.say(home.near(0, 18 + index / 6, 3), text, about)
    home.say(home.near(0, 21), "Let's use less than 60 GB of data a day.", "data", "goal")
    home.say(home.near(1, 9), "Don't let the office get hotter than 27.", "office", "goal")
    home.remark(home.near(1, 19), "Our parking permit costs 180 a year.", "permit", "parking")
    home.remark(home.near(4, 13), "The new sofa was delivered this morning.", "sofa", "<sofa>")
    home.remark(home.near(8, 17), "Repotted 3 geraniums this afternoon.", "plants", "geranium")
    home.remark(home.near(11, 9), "I polished the door knocker yesterday.", "knocker", "knocker")


def live(home: Home) -> None:
    rng = home.rng
    for day in range(14):
        up, bed = home.near(day, 8.5 if day % 7 > 4 else 7.2), home.near(day, 23.2)
        home.happen("up", up, bed)
        home.hold("panel", day * DAY, up, "armed_night")
        home.hold("panel", bed, (day + 1) * DAY, "armed_night")
        for start in (up + 40, home.near(day, 17.6)):
            home.use("bikes", start, 2, 5)
        for hour in (10.5, 13, 16, 20):
            if rng.random() < 0.7:
                home.use("terrace", home.near(day, hour), 2, 7)
        if rng.random() < 0.85:
            home.use("door", home.near(day, 19.2), 1, 2)
        home.use("backup", home.near(day, 2), 25, 45)
        home.use("dishes", home.near(day, 20.6), 80, 100)
        home.happen("film", home.near(day, 21), bed - rng.randint(5, 60))
        if day % 2 == 0:
            home.use("printer", home.near(day, 14), 45, 80)
        if day % 3 == 1:
            home.use("fogger", home.near(day, 18.4), 5, 15, "off")
            home.use("aircon", home.near(day, 7), 10, 25, "off")
    low = home.near(rng.randint(6, 10), 14)
    fresh = low + 26 * HOUR
    home.drain("blind", (0, 47), (low - 2 * DAY, 31), (low, 9), (fresh, 4))
    home.drain("blind", (fresh, 100), (SPAN, 93))
    home.fault("blind battery runs low", "battery", "blind", low - 2 * DAY, fresh + 3 * HOUR)


def fan_off(home: Home, at: Clock, start: float, end: float) -> None:
    home.stuck("rack fan stopped", "fan", at(start), at(end), "off")
    home.breach("server cupboard overheats", "rack", at(start))


def fogger_off(home: Home, at: Clock, start: float, end: float) -> None:
    home.stuck("fogger switched off", "fogger", at(start), at(end), "off")
    home.breach("vivarium dries out", "gecko", at(start))


def seized(home: Home, at: Clock) -> None:
    fan_off(home, at, 8.5, 16)
    home.ask(at(15.5), "Why is the server cupboard like an oven?", "fan", "rack")
    home.stuck("wine cabinet ajar overnight", "door", at(21.5), at(31.5))
    home.breach("wine warm overnight", "wine", at(21.5))
    home.ask(at(32), "What warmed the wine up during the night?", "door", "wine")


def endless_upload(home: Home, at: Clock) -> None:
    home.stuck("backup never finishes", "backup", at(2.2), at(14))
    home.breach("data spent by the backup", "data", at(2.2))
    home.ask(at(15), "What's eaten our data allowance today?", "backup", "data")
    fogger_off(home, at, 20, 32)
    home.ask(at(31.7), "The gecko's moss is bone dry. How come?", "fogger", "gecko")


def sweltering(home: Home, at: Clock) -> None:
    home.stuck("air conditioner cuts out", "aircon", at(9), at(17), "off")
    home.breach("office uncooled", "office", at(9))
    home.ask(at(16), "I'm melting up here. Why is the office so hot?", "aircon", "office")
    home.hold("bikes", at(26.6), at(26.9))
    home.hold("panel", at(26.6) + 1, at(27), "triggered")
    home.fault("courtyard alarm goes off", "alarm", "panel bikes", at(26.6), at(27))
    home.ask(at(31.5), "Why was the alarm blaring in the small hours?", "bikes", "panel")


def big_print(home: Home, at: Clock) -> None:
    home.stuck("printer runs all day", "printer", at(8.5), at(18.5))
    home.breach("workroom fumes by day", "voc", at(8.5))
    home.ask(at(17.5), "Why does the workroom smell of chemicals?", "printer", "voc")
    home.hold("dishes", at(20.3), at(22.1))
    home.hold("leak", at(21.4), at(23))
    home.fault("dishwasher leaks", "alarm", "leak", at(21.4), at(23))
    home.ask(at(22.3), "My socks are soaked. Why is the kitchen floor wet?", "dishes", "leak")


def dead_chiller(home: Home, at: Clock) -> None:
    home.happen("chiller out", at(7), at(19))
    home.breach("wine warm without the chiller", "wine chiller", at(7))
    home.ask(
        at(18.6), "This bottle is tepid. What's wrong with the wine cabinet?", "chiller", "wine"
    )
    home.happen("unknown traffic", at(10), at(15))
    home.breach("data spent by nothing known", "data", at(10))
    home.ask(at(17), "Any clue why we've gone through so much data?", "", "data")


def flat_cell(home: Home, at: Clock) -> None:
    home.drain("cell", (0, 53), (at(-26), 39), (at(8), 1), (at(32), 1))
    home.drain("cell", (at(32), 100), (SPAN, 98))
    for key in ("cell", "office"):
        home.mute(key, at(9), at(32), None)
    home.fault("thermometer battery runs out", "battery", "cell", at(-26), at(32))
    home.fault("office thermometer stops", "silent", "office cell", at(9), at(32))
    home.ask(at(19), "Why is the office temperature stuck on one reading?", "cell", "office")
    fan_off(home, at, 22, 31)
    home.ask(at(33), "Why did the server cupboard overheat while we slept?", "fan", "rack")


def dry_spell(home: Home, at: Clock) -> None:
    fogger_off(home, at, 7.5, 17.5)
    home.ask(at(17), "Why has the humidity in the vivarium dropped so much?", "fogger", "gecko")
    home.remark(
        at(18.7),
        "I've just unplugged the Bluetooth proxy by the wine cabinet to borrow its cable.",
        "proxy",
        "bluetooth",
    )
    home.mute("wine", at(18.5), at(32.5), "unavailable")
    home.fault("wine probe off the network", "silent", "wine", at(18.5), at(32.5))
    home.ask(at(22.5), "Why has the wine temperature vanished from the dashboard?", "proxy", "wine")


def tidying(home: Home, at: Clock) -> None:
    home.remark(
        at(10.2),
        "Stuffed all our winter coats into the server cupboard this morning.",
        "coats",
        "<coats>",
    )
    home.happen("smothered", at(10), at(18))
    home.breach("server cupboard smothered", "rack", at(10))
    home.ask(at(16.5), "What's making the servers run so hot today?", "coats", "rack")
    home.happen("unknown fumes", at(25), at(28))
    home.breach("workroom fumes from nothing known", "voc", at(25))
    home.ask(at(32), "What caused that VOC spike in the night?", "", "voc")


def odd_jobs(home: Home, at: Clock) -> None:
    home.remark(at(11.2), "Just gave the workroom shelves a coat of varnish.", "varnish", "varnish")
    home.hold("printer", at(9), at(17), "off")
    home.happen("drying", at(10.6), at(15))
    home.breach("workroom fumes from varnish", "voc", at(10.6))
    home.ask(at(13.5), "Why is the air in the workroom so poor?", "varnish", "voc")
    home.stuck("wine cabinet ajar all evening", "door", at(17), at(23))
    home.breach("wine warm in the evening", "wine", at(17))
    home.ask(at(22.5), "Why isn't the wine staying cool this evening?", "door", "wine")


def nephew(home: Home, at: Clock) -> None:
    home.remark(
        at(12),
        "Our nephew is here, downloading three huge games on his console.",
        "games",
        "nephew",
    )
    home.happen("downloads", at(11.5), at(15))
    home.breach("data spent on games", "data", at(11.5))
    home.ask(at(19), "How are we over the data limit already?", "games", "data")
    home.stuck("terrace door open all afternoon", "terrace", at(12), at(18))
    home.breach("office hot from outdoors", "office", at(12))
    home.ask(at(17), "Why won't the office cool down?", "terrace", "office")


def overnight_job(home: Home, at: Clock) -> None:
    home.remark(
        at(10.3), "Swapped the vivarium's glass top for a mesh one this morning.", "mesh", "<mesh>"
    )
    home.happen("airy", at(10), at(19))
    home.breach("vivarium dries through the mesh", "gecko", at(10))
    home.ask(at(16), "What's drying the vivarium out?", "mesh", "gecko")
    home.stuck("printer runs all night", "printer", at(21), at(31))
    home.breach("workroom fumes overnight", "voc", at(21))
    home.ask(at(32.5), "Why did the VOC level stay high all night?", "printer", "voc")


def physics(home: Home) -> None:
    rack, wine, office, voc, gecko = 28.0, 12.0, 23.0, 140.0, 68.0
    data = weather = 0.0
    for minute in range(SPAN):
        now = {key for key in (*TOGGLES, *home.unseen) if home.on(key, minute)}
        weather = toward(weather, 0, 900) + home.rng.gauss(0, 0.05)
        swing = cos(tau * (minute % DAY / HOUR - 15) / 24)

        load = 28 + swing + 2 * ("backup" in now) + 12 * ("smothered" in now)
        rack = toward(rack, load + 16 * ("fan" not in now), 80)
        chiller = 0 if "chiller out" in now else 62 + 6 * swing + home.rng.gauss(0, 1.5)
        wine = (
            toward(wine, 12 + 0.7 * cos(tau * minute / 74), 50)
            if chiller
            else toward(wine, 23, 380)
        )
        if "door" in now:
            wine = toward(wine, 24, 45)

        if "aircon" in now:
            office = toward(office, 23 + swing + weather / 6, 45)
        else:
            office = toward(office, 29 + 4 * swing, 130)
        if "terrace" in now:
            office = toward(office, 28 + 6 * swing + weather / 2, 35)

        fumes = 640 * ("printer" in now) + 950 * ("drying" in now) + 850 * ("unknown fumes" in now)
        voc = toward(voc, 130 + 40 * ("up" in now) + fumes, 110)
        moist = 68 - 3 * swing + weather - 26 * ("airy" in now)
        gecko = toward(gecko, moist, 70) if "fogger" in now else toward(gecko, 38, 240)

        flow = 0.002 + 0.012 * ("up" in now) + 0.06 * ("film" in now) + 0.11 * ("backup" in now)
        flow += 0.4 * ("downloads" in now) + 0.22 * ("unknown traffic" in now)
        data = (data if minute % DAY else 0) + flow

        readings = (rack, wine, chiller, office, voc, data, gecko)
        for key, value in zip(GAUGES, readings, strict=False):
            home.values[key][minute] = value


def build(seed: int) -> Fortnight:
    home = Home("townhouse", seed, datetime(2026, 8, 17), GAUGES, TOGGLES, {})
    tell(home)
    live(home)
    home.stage(
        [
            Plot(seized, "rack wine"),
            Plot(endless_upload, "data gecko"),
            Plot(sweltering, "office"),
            Plot(big_print, "voc"),
            Plot(dead_chiller, "wine data"),
            Plot(flat_cell, "office rack"),
            Plot(dry_spell, "gecko wine"),
            Plot(tidying, "rack voc"),
        ],
        [Plot(odd_jobs, "voc wine"), Plot(nephew, "data office"), Plot(overnight_job, "gecko voc")],
    )
    physics(home)
    return home.finish()
