"""A Wisconsin duplex in a late winter thaw. Model-written and held out: do not read.

A couple with a baby live in one half, and rent the other to Walt.
"""

from datetime import datetime
from math import cos, tau

from .kit import DAY, HOUR, SPAN, Bound, Clock, Gauge, Home, Plot, Toggle, toward
from .world import Fortnight, Sensor

GAUGES = {
    "rental": Gauge(
        Sensor("sensor.unit_b_temperature", "Unit B temperature", "temperature", "°F", "Unit B"),
        "unit b temperature",
        10,
        1,
        0.1,
        Bound("limit", low=62),
    ),
    "garage": Gauge(
        Sensor("sensor.garage_temperature", "Garage temperature", "temperature", "°F", "Garage"),
        "garage temperature",
        10,
        1,
        0.15,
        Bound("limit", low=36),
    ),
    "freezer": Gauge(
        Sensor("sensor.deep_freeze_temp", "Deep freeze temp", "temperature", "°F", "Basement"),
        "deep freeze temp",
        15,
        1,
        0.2,
        Bound("limit", high=15),
    ),
    "outlet": Gauge(
        Sensor("sensor.freezer_outlet_power", "Freezer outlet power", "power", "W", "Basement"),
        "freezer outlet",
        10,
        0,
    ),
    "psi": Gauge(
        Sensor("sensor.flo_water_pressure", "Flo water pressure", "pressure", "psi", "Basement"),
        "water pressure",
        10,
        1,
        0.5,
        Bound("limit", 40, 80),
    ),
    "tank": Gauge(
        Sensor(
            "sensor.hot_water_tank_temp", "Hot water tank temp", "temperature", "°F", "Basement"
        ),
        "tank temp",
        10,
        0,
        0.3,
        Bound("limit", low=105, minutes=60),
    ),
    "pit": Gauge(
        Sensor("sensor.sump_pit_level", "Sump pit level", "distance", "in", "Basement"),
        "pit level",
        10,
        1,
        0.08,
        Bound("limit", high=18),
    ),
    "radon": Gauge(
        Sensor("sensor.airthings_radon", "Airthings radon", None, "pCi/L", "Basement"),
        "airthings",
        30,
        1,
        0.1,
        Bound("goal", high=4),
    ),
    "co2": Gauge(
        Sensor("sensor.nursery_co2", "Nursery CO2", "carbon_dioxide", "ppm", "Nursery"),
        "nursery co2",
        10,
        0,
        10,
        Bound("goal", high=1200),
    ),
    "lock": Gauge(
        Sensor("sensor.front_deadbolt_battery", "Front deadbolt battery", "battery", "%", "Porch"),
        "deadbolt battery",
        120,
        0,
        0,
        Bound("battery", low=20),
    ),
    "probe": Gauge(
        Sensor("sensor.sump_probe_battery", "Sump probe battery", "battery", "%", "Basement"),
        "probe battery",
        60,
        0,
    ),
}
TOGGLES = {
    "overhead": Toggle(
        Sensor("cover.overhead_door", "Overhead door", "garage", area="Garage"),
        "overhead door",
        "closed",
    ),
    "slider": Toggle(
        Sensor("binary_sensor.unit_b_patio_slider", "Unit B patio slider", "door", area="Unit B"),
        "<slider>",
    ),
    "fan": Toggle(
        Sensor("switch.mitigation_fan", "Mitigation fan", "switch", area="Attic"),
        "mitigation fan",
        "on",
    ),
    "hrv": Toggle(Sensor("fan.air_exchanger", "Air exchanger", area="Upstairs"), "exchanger", "on"),
    "softener": Toggle(
        Sensor("binary_sensor.softener_regen", "Softener regen", "running", area="Basement"),
        "softener",
    ),
    "pump": Toggle(
        Sensor("switch.sump_pump_plug", "Sump pump plug", "outlet", area="Basement"),
        "pump plug",
        "on",
    ),
    "oven": Toggle(Sensor("binary_sensor.ge_oven", "GE oven", "running", area="Kitchen"), "<oven>"),
    "smoke": Toggle(
        Sensor("binary_sensor.hallway_smoke", "Hallway smoke", "smoke", area="Hallway"),
        "hallway smoke",
    ),
    "monoxide": Toggle(
        Sensor(
            "binary_sensor.mudroom_carbon_monoxide",
            "Mudroom carbon monoxide",
            "carbon_monoxide",
            area="Mudroom",
        ),
        "monoxide",
    ),
}
PARAPHRASES = {
    "overhead": "overhead door|garage door",
    "slider": "<slider>|patio door|sliding door",
    "fan": "mitigation fan|radon fan",
    "pump": "pump plug|pump (was|is|had been|being) (switched |turned |shut )?off",
    "outlet": "freezer outlet|lost power|no power|<0 w>",
    "lock": "deadbolt battery|(deadbolt|lock)'s batter|lock batter",
    "probe": "probe battery|(probe|sensor)'s batter",
}


def tell(home: Home) -> None:
    facts = [
        ("Walt rents Unit B, and per the lease we owe him 62 degrees minimum.", "rental"),
        ("There's a water line in the garage, so anything below 36 out there is bad.", "garage"),
        ("Deep freeze sits around zero. North of 15 and we're throwing out meat.", "freezer"),
        ("Plumber said our water pressure wants to be 40 psi at the least, 80 tops.", "psi"),
        (
            "The hot water tank dips after showers, no biggie. "
            "Only bug me if it's under 105 for more than an hour.",
            "tank",
        ),
        ("If the sump pit ever hits 18 inches I need to know, like, right then.", "pit"),
        ("The keypad gets flaky when the front deadbolt battery is down to 20 percent.", "lock"),
        ("Holler if the overhead door's been up longer than 30 minutes.", "overhead"),
        ("Walt lets his beagle out the patio slider and doesn't always latch it.", "slider"),
        ("The mitigation fan is for the radon and it's supposed to run 24/7.", "fan radon"),
        ("We put in the air exchanger so the bedrooms get fresh air all winter.", "hrv co2"),
        (
            "Softener does its thing every third night, hour and a half or so, "
            "and dumps into the sump pit.",
            "softener pit",
        ),
        ("Nobody, and I mean nobody, turns off the sump pump plug.", "pump"),
        ("The freezer outlet should never read zero watts for two hours straight.", "outlet"),
        ("The sump probe takes two AAs, there's spares in the junk drawer.", "probe pit"),
        ("We bought the place in 2019 and the garage is 22 by 24.", "garage"),
    ]
    for index, (text, about) in enumerate(facts):
        home.say(home.near(index // 10, 19.5 + index % 10 / 5, 4), text, about)
    home.say(
        home.near(0, 12.5), "I want to get through winter with radon under 4.", "radon", "goal"
    )
    home.say(
        home.near(1, 7.5),
        "Shooting for no more than 1,200 ppm of CO2 in the nursery so Junie sleeps better.",
        "co2",
        "goal",
    )
    home.remark(home.near(1, 12), "Walt's rent goes up to $1,150 in April.", "rent", "1,?150")
    home.remark(home.near(3, 17), "Ordered 6 boxes of Thin Mints, oops.", "mints", "thin mints")
    home.remark(home.near(6, 9), "Finally took the Christmas wreath down.", "wreath", "wreath")
    home.remark(home.near(9, 12), "Junie's cutting her first molar.", "tooth", "<molar>")
    home.remark(home.near(11, 18), "Fish fry at the VFW tonight, back by 8.", "fry", "fish fry")


def live(home: Home) -> None:
    rng = home.rng
    for day in range(14):
        weekend = day % 7 > 4
        up = home.near(day, 7.3 if weekend else 5.9)
        home.happen("crib", day * DAY, up + 30)
        home.happen("crib", home.near(day, 19.3), (day + 1) * DAY)
        if weekend:
            home.happen("crib", home.near(day, 12.7), home.near(day, 14.5))
        for start in (up + 10, home.near(day, 18.8), home.near(day, 11, 60)):
            home.happen("shower", start, start + rng.randint(8, 16))
        for hour in (10, 13.5, 16) if weekend else (7.1, 7.8, 16.6, 17.5):
            home.use("overhead", home.near(day, hour, 8), 1, 4, "open")
        for hour in (6.5, 12, 16.5, 21.5):
            home.use("slider", home.near(day, hour, 25), 1, 3)
        if rng.random() < 0.65:
            home.use("oven", home.near(day, 17.2), 30, 70)
        if day % 3 == 0:
            home.use("softener", home.near(day, 2, 2), 85, 95)
        if day % 4 == 1:
            home.use("hrv", home.near(day, 5), 10, 20, "off")


def door_up(home: Home, at: Clock) -> None:
    home.remark(
        at(-5.5),
        "City left a notice, they're digging up the main on our street tomorrow 8 to 2.",
        "city",
        "<city>|digging|main on (our|your|the) street",
    )
    home.happen("roadwork", at(8.3), at(13.6))
    home.breach("pressure low during street work", "psi", at(8.3))
    home.ask(at(11.7), "faucets are barely dribbling, what gives", "city", "psi")
    home.stuck("overhead door up overnight", "overhead", at(21.2), at(30.2), "open")
    home.breach("garage near freezing with the door up", "garage", at(21.2))
    home.ask(at(30.5), "How'd the garage get so dang cold last night?", "overhead", "garage")


def unlatched(home: Home, at: Clock) -> None:
    home.stuck("patio slider left open", "slider", at(9.4), at(15.3))
    home.breach("Unit B cold from the slider", "rental", at(9.4))
    home.remark(at(12.4), "Dropped Walt's W-2 in his mailbox, it came to us.", "mail", "mailbox")
    home.ask(
        at(15), "Walt just texted that Unit B is freezing. Do we know why?", "slider", "rental"
    )
    home.stuck("air exchanger off overnight", "hrv", at(18.5), at(31), "off")
    home.breach("nursery stale without the exchanger", "co2", at(18.5))
    home.ask(at(30.3), "Why's it so stuffy in the nursery this morning", "hrv", "co2")


def snow_day(home: Home, at: Clock) -> None:
    home.remark(
        at(6.2),
        "Got the snowblower idling in the garage to warm up while I find my boots.",
        "blower",
        "snowblower|snow blower|idling",
    )
    home.hold("monoxide", at(6.5), at(6.9))
    home.hold("overhead", at(6.6), at(6.6) + 5, "open")
    home.fault("carbon monoxide in the mudroom", "alarm", "monoxide", at(6.5), at(6.9))
    home.ask(at(7.4), "What set off the CO alarm in the mudroom??", "blower", "monoxide")
    home.stuck("mitigation fan stopped", "fan", at(9), at(22), "off")
    home.breach("radon up without the fan", "radon", at(9))
    home.ask(at(21.3), "Radon's way up today. What changed?", "fan", "radon")


def stuck_valve(home: Home, at: Clock) -> None:
    home.stuck("softener stuck in regen", "softener", at(2), at(12.5))
    home.happen("backwash", at(2.3), at(12.5))
    home.breach("pressure low from the softener", "psi", at(2))
    home.breach("sump pit filled by the softener", "pit", at(2))
    home.ask(at(6.6), "how come there was like no pressure in the shower", "softener", "psi pit")
    home.ask(at(11.8), "Where's all the water in the sump coming from?", "softener", "pit psi")


def loose_cord(home: Home, at: Clock) -> None:
    home.happen("cord out", at(5), at(20))
    home.fault("freezer draws nothing", "lasting", "outlet", at(5), at(20))
    home.breach("deep freeze thaws unpowered", "freezer", at(5))
    home.remark(at(16.8), "Hauled the baby swing down to the basement.", "swing", "<swing>")
    home.ask(
        at(19.5),
        "The ice cream in the deep freeze is soup. What the heck happened?",
        "outlet",
        "freezer",
    )
    home.happen("surge", at(24.5), at(28.5))
    home.breach("pressure high from nothing known", "psi", at(24.5))
    home.ask(at(31), "Is there a reason the water pressure shot past 80 overnight?", "", "psi")


def dead_probe(home: Home, at: Clock) -> None:
    home.drain("probe", (0, 61), (at(-22), 42), (at(6), 2), (at(30), 2))
    home.drain("probe", (at(30), 100), (SPAN, 97))
    for key in ("probe", "pit"):
        home.mute(key, at(7), at(30), None)
    home.fault("sump probe battery runs out", "battery", "probe", at(-22), at(30))
    home.fault("sump probe stops", "silent", "pit probe", at(7), at(30))
    home.ask(at(21), "Sump level hasn't updated since breakfast, why not?", "probe", "pit")
    home.remark(
        at(8.4),
        "Spun the water heater dial to vacation to see if that ticking noise quits.",
        "dial",
        "<dial>|vacation",
    )
    home.happen("turned down", at(8.3), at(20))
    home.breach("hot water runs cold", "tank", at(8.3))
    home.ask(at(19.2), "Trying to run Junie's bath and there's no hot water. Why?", "dial", "tank")


def wrong_button(home: Home, at: Clock) -> None:
    home.stuck("sump pump switched off", "pump", at(6.8), at(17.8), "off")
    home.breach("sump pit fills without the pump", "pit", at(6.8))
    home.ask(at(17.3), "Tell me why the sump pit is about to overflow.", "pump", "pit")
    home.remark(
        at(19.1),
        "Changed the wifi password, still have to redo the stuff out in the garage.",
        "wifi",
        "wifi|wi fi|password",
    )
    home.mute("garage", at(19), at(33), "unavailable")
    home.fault("garage thermometer offline", "silent", "garage", at(19), at(33))
    home.ask(at(30.6), "what's the deal with the garage temp showing unavailable", "wifi", "garage")


def remodel(home: Home, at: Clock) -> None:
    home.remark(
        at(9.2),
        "Duane's downstairs jackhammering the basement slab for the new bathroom drain.",
        "slab",
        "jackhammer|<slab>|<duane>",
    )
    home.happen("bare soil", at(9), at(20))
    home.breach("radon up through the slab", "radon", at(9))
    home.ask(at(19), "Any idea what's pushing our radon number up?", "slab", "radon")
    home.happen("pilot out", at(20), at(31))
    home.breach("garage cold from nothing known", "garage", at(20))
    home.ask(at(30.8), "Garage dropped under 36 while we were asleep. How come?", "", "garage")


def butcher(home: Home, at: Clock) -> None:
    home.remark(
        at(10.6),
        "Picked up our half a hog, 90 pounds, not frozen yet. It's all in the deep freeze.",
        "hog",
        "<hog>|90 pounds|<pork>",
    )
    home.happen("fresh meat", at(10.4), at(17))
    home.breach("deep freeze warmed by fresh meat", "freezer", at(10.4))
    home.ask(at(15.5), "Is the deep freeze dying or why is it so warm?", "hog", "freezer outlet")
    home.hold("oven", at(16.8), at(17.5), "off")
    home.hold("oven", at(17.5), at(18.4))
    home.hold("smoke", at(18.1), at(18.3))
    home.fault("smoke in the hallway", "alarm", "smoke", at(18.1), at(18.3))
    home.ask(
        at(19), "I was out and got a smoke alert on my phone. What was that about?", "oven", "smoke"
    )


def company(home: Home, at: Clock) -> None:
    home.remark(
        at(7.9),
        "Walt took off for Tucson till tomorrow, says he cranked his thermostat way down.",
        "trip",
        "tucson|thermostat",
    )
    home.hold("slider", at(7.5), at(31), "off")
    home.happen("set back", at(7.5), at(31))
    home.breach("Unit B cold while Walt is away", "rental", at(7.5))
    home.ask(at(20.5), "Unit B is down in the 50s, what's going on over there?", "trip", "rental")
    home.remark(
        at(21),
        "My sister and her husband are crashing on the air mattress in the nursery tonight.",
        "guests",
        "<sister>|mattress|<guests>",
    )
    home.happen("crowded", at(22.3), at(31))
    home.breach("nursery stale with guests", "co2", at(22.3))
    home.ask(at(32), "explain the CO2 in the nursery last night", "guests", "co2")


def iced_up(home: Home, at: Clock) -> None:
    home.remark(
        at(8.8),
        "The discharge hose out back is frozen solid. I'll deal with it after Menards.",
        "hose",
        "discharge|<hose>",
    )
    home.happen("iced", at(6), at(17))
    home.breach("sump pit fills behind the ice", "pit", at(6))
    home.ask(at(16), "Why isn't the sump pit draining?", "hose", "pit pump")
    home.drain("lock", (0, 64), (at(-30), 38), (at(4), 20), (at(21), 9))
    home.drain("lock", (at(21), 100), (SPAN, 98))
    home.fault("deadbolt battery runs low", "battery", "lock", at(-30), at(21))
    home.ask(at(19.7), "The sitter says the front keypad won't let her in. Why's that?", "lock", "")


def physics(home: Home) -> None:
    rng = home.rng
    rental, garage, freezer, psi, tank = 69.0, 47.0, 0.0, 61.0, 124.0
    pit, radon, co2, weather = 7.0, 1.6, 800.0, 0.0
    cooling = pumping = False
    for minute in range(SPAN):
        now = {key for key in (*TOGGLES, *home.unseen) if home.on(key, minute)}
        weather = toward(weather, 0, 1200) + rng.gauss(0, 0.08)
        swing = cos(tau * (minute % DAY / HOUR - 15) / 24)
        outdoors = 26 + 8 * swing + weather

        if "set back" in now:
            rental = toward(rental, 52, 420)
        else:
            rental = toward(rental, 69 + 1.2 * swing + 0.8 * cos(tau * minute / 53), 50)
        if "slider" in now:
            rental = toward(rental, outdoors, 90)

        if "pilot out" in now:
            garage = toward(garage, outdoors + 5, 240)
        else:
            garage = toward(garage, 47 + 2 * swing + weather / 4, 45)
        if "overhead" in now:
            garage = toward(garage, outdoors, 25)

        cooling = "cord out" not in now and freezer > (-3 if cooling else 2)
        freezer = toward(freezer, 60, 1200) - 0.16 * cooling
        if "fresh meat" in now:
            freezer = toward(freezer, 32, 60)
        outlet = rng.gauss(108, 3) if cooling else 2.0 * ("cord out" not in now)

        supply = 61 - 2 * swing - 33 * ("roadwork" in now) + 27 * ("surge" in now)
        draw = 6 * ("shower" in now) + 7 * ("softener" in now) + 24 * ("backwash" in now)
        psi = toward(psi, supply - draw, 4)

        tank = toward(tank, 68, 420) if "turned down" in now else toward(tank, 124, 22)
        tank -= 1.9 * ("shower" in now) * (tank - 50) / 74

        if "pump" not in now or "iced" in now:
            pit = toward(pit, 27, 400)
        elif "backwash" in now:
            pit = toward(pit, 22, 110)
        else:
            pumping = pit > (5 if pumping else 12)
            pit += -2.5 if pumping else 0.035 + 0.012 * swing + 0.04 * ("softener" in now)

        if "fan" not in now or "bare soil" in now:
            radon = toward(radon, 8.5, 380)
        else:
            radon = toward(radon, 1.6 - 0.3 * swing - weather / 12, 150)

        breath = 330 * ("crib" in now) + 750 * ("crowded" in now)
        co2 = toward(co2, 520 + breath if "hrv" in now else 800 + 2.6 * breath, 100)

        readings = (rental, garage, freezer, outlet, psi, tank, pit, radon, co2)
        for key, value in zip(GAUGES, readings, strict=False):
            home.values[key][minute] = value


def build(seed: int) -> Fortnight:
    home = Home("duplex", seed, datetime(2026, 2, 16), GAUGES, TOGGLES, PARAPHRASES)
    tell(home)
    live(home)
    home.stage(
        [
            Plot(door_up, "psi garage"),
            Plot(unlatched, "rental co2"),
            Plot(snow_day, "radon garage"),
            Plot(stuck_valve, "psi pit"),
            Plot(loose_cord, "freezer psi"),
            Plot(dead_probe, "pit"),
            Plot(wrong_button, "pit garage"),
            Plot(remodel, "radon garage"),
        ],
        [Plot(butcher, "freezer"), Plot(company, "rental co2"), Plot(iced_up, "pit")],
    )
    physics(home)
    return home.finish()
