"""A family's mountain chalet in January. Model-written and held out: do not read."""

from datetime import datetime
from math import cos, sin, tau

from .kit import DAY, HOUR, SPAN, Bound, Clock, Gauge, Home, Plot, Toggle, toward
from .world import Fortnight, Sensor

GAUGES = {
    "outdoor": Gauge(
        Sensor("sensor.mast_temperature", "Outdoor temperature", "temperature", "°C", "Roof"),
        "outdoor temperature|mast temperature",
        10,
        1,
        0.1,
    ),
    "co2": Gauge(
        Sensor("sensor.scd41_co2", "Bunk room CO2", "carbon_dioxide", "ppm", "Bunk room"),
        "co2|carbon dioxide",
        10,
        0,
        12,
        Bound("goal", high=1300),
    ),
    "bar": Gauge(
        Sensor("sensor.heating_pressure", "Heating pressure", "pressure", "bar", "Boiler room"),
        "heating pressure",
        10,
        2,
        0.008,
        Bound("limit", 1, 2.5),
    ),
    "freezer": Gauge(
        Sensor("sensor.chest_freezer_probe", "Chest freezer probe", "temperature", "°C", "Store"),
        "chest freezer",
        10,
        1,
        0.1,
        Bound("limit", high=-14),
    ),
    "pipe": Gauge(
        Sensor("sensor.inlet_pipe", "Inlet pipe temperature", "temperature", "°C", "Garage"),
        "inlet pipe",
        10,
        1,
        0.06,
        Bound("limit", low=3),
    ),
    "tub": Gauge(
        Sensor("sensor.spa_water_temperature", "Hot tub water", "temperature", "°C", "Terrace"),
        "hot tub water|spa water",
        15,
        1,
        0.06,
        Bound("goal", low=33),
    ),
    "dust": Gauge(
        Sensor("sensor.vindstyrka_pm25", "Lounge PM2.5", "pm25", "µg/m³", "Lounge"),
        r"pm ?2\.?5",
        6,
        0,
        0.7,
        Bound("limit", high=35),
    ),
    "load": Gauge(
        Sensor("sensor.shelly_3em_total_power", "Whole house power", "power", "kW", "Hall"),
        "whole house power|total power",
        5,
        2,
        0.04,
        Bound("limit", high=6, minutes=2 * HOUR),
    ),
    "mast": Gauge(
        Sensor("sensor.weather_mast_battery", "Weather mast battery", "battery", "%", "Roof"),
        "mast battery",
        60,
        0,
    ),
    "lock": Gauge(
        Sensor("sensor.ski_room_lock_battery", "Ski room lock battery", "battery", "%", "Ski room"),
        "lock battery",
        120,
        0,
        0.5,
        Bound("battery", low=25),
    ),
}
TOGGLES = {
    "vent": Toggle(
        Sensor("fan.comfoair", "Ventilation unit", area="Attic"), "ventilation unit|comfoair", "on"
    ),
    "garage": Toggle(
        Sensor("cover.garage_door", "Garage door", "garage", area="Garage"), "garage door", "closed"
    ),
    "trace": Toggle(
        Sensor("switch.trace_heating", "Trace heating", "switch", area="Garage"), "trace heat", "on"
    ),
    "lid": Toggle(
        Sensor("binary_sensor.spa_lid", "Hot tub lid", "opening", area="Terrace"), "<lid>"
    ),
    "sauna": Toggle(Sensor("switch.sauna_heater", "Sauna heater", area="Sauna"), "sauna"),
    "stove": Toggle(
        Sensor("binary_sensor.wood_stove_door", "Wood stove door", "door", area="Lounge"),
        "stove door",
    ),
    "socket": Toggle(
        Sensor("switch.smart_plug_3", "Store socket", "outlet", area="Store"),
        "store socket|smart plug 3",
        "on",
    ),
    "fill": Toggle(
        Sensor("valve.top_up_valve", "Top-up valve", "water", area="Boiler room"),
        "top up valve",
        "closed",
    ),
    "leak": Toggle(
        Sensor(
            "binary_sensor.boiler_room_leak", "Boiler room leak", "moisture", area="Boiler room"
        ),
        "boiler room leak",
    ),
    "co": Toggle(
        Sensor("binary_sensor.garage_co", "Garage CO detector", "carbon_monoxide", area="Garage"),
        "garage co>|co detector|monoxide",
    ),
}
PARAPHRASES = {
    "vent": "ventilation|comfoair",
    "socket": "socket|smart plug 3",
    "fill": "<valve>",
    "mast": "mast(.s)? batter|batter(y|ies) (of|on|in) the (weather )?mast",
}


def tell(home: Home) -> None:
    facts = [
        ("Reto the plumber says heating pressure belongs between 1 and 2.5 bar.", "bar"),
        ("If the inlet pipe ever drops below 3 degrees, shout. It burst on us in 2021.", "pipe"),
        ("Anything warmer than -14 in the chest freezer and I start worrying.", "freezer"),
        ("Noemi has asthma, so PM2.5 in the lounge mustn't go over 35.", "dust"),
        ("Whole house power over 6 kW for more than two hours isn't normal for us.", "load"),
        ("Nag me about the ski room lock battery once it's down to 25%.", "lock"),
        ("The inlet pipe comes in right beside the garage door.", "pipe garage"),
        ("Trace heating stays on from November to April, for the inlet pipe.", "trace pipe"),
        ("Store socket is the one the chest freezer's plugged into.", "socket freezer"),
        (
            "The bunk room window is sealed, so its air is all from the ventilation unit.",
            "vent co2",
        ),
        ("The top-up valve lets mains water into the heating, a minute or so at a go.", "fill bar"),
        ("House rule: whoever's last out of the hot tub shuts the lid.", "lid tub"),
        ("You have to lean on the wood stove door or it doesn't catch.", "stove"),
        ("The hot tub seats 5 and we paid 7,400 francs for it.", "tub"),
        ("We're at 1,480 metres, and the school bus leaves at 7:25.", ""),
    ]
    for index, (text, about) in enumerate(facts):
        home.say(home.near(0, 19 + index / 7, 2), text, about)
    home.say(home.near(1, 7), "Let's have the bunk room CO2 under 1300 this winter.", "co2", "goal")
    home.say(home.near(1, 12), "Never let the hot tub water get colder than 33.", "tub", "goal")
    home.remark(home.near(1, 17), "Luca came 3rd in the slalom, 48 seconds!", "race", "slalom")
    home.remark(home.near(4, 13), "Lift passes have gone up to 62 francs.", "pass", "lift pass")
    home.remark(home.near(8, 9), "There were two chamois by the woodpile.", "goat", "chamois")
    home.remark(home.near(11, 19), "Booked the dentist for the 9th.", "teeth", "dentist")


def live(home: Home) -> None:
    rng = home.rng
    for day in range(14):
        weekend = day % 7 > 4
        up = home.near(day, 7.8 if weekend else 6.5)
        home.happen("asleep", day * DAY, up)
        home.happen("asleep", home.near(day, 21.3 if weekend else 20.4), (day + 1) * DAY)
        for start, length in ((up + 15, 20), (home.near(day, 12), 25), (home.near(day, 18.2), 45)):
            home.happen("cooking", start, start + length + rng.randint(-8, 8))
        for hour in (9.2, 16.3) if weekend else (7.3, 12.2, 13.4, 17.4):
            home.use("garage", home.near(day, hour), 2, 5, "open")
        if day % 5 == 1:
            home.use("garage", home.near(day, 10.4), 12, 20, "open")
        start = home.near(day, 15.8, 30)
        while start < day * DAY + 22 * HOUR:
            home.use("stove", start, 1, 3)
            start += rng.randint(55, 110)
        if weekend or day < 2 or rng.random() < 0.5:
            home.use("lid", home.near(day, 19.6), 22, 38)
        if day % 7 in (1, 3, 5, 6):
            home.use("sauna", home.near(day, 17.6), 55, 85)
        if day % 4 == 0:
            home.use("fill", home.near(day, 6.9), 1, 1, "open")
        if day % 3 == 1:
            home.use("vent", home.near(day, 4.5), 8, 14, "off")
    low = home.near(rng.randint(5, 10), 14)
    swapped = low + 30 * HOUR
    home.drain("lock", (0, 57), (low - 36 * HOUR, 37), (low, 24), (swapped, 12))
    home.drain("lock", (swapped, 98), (SPAN, 94))
    home.fault("lock battery low", "battery", "lock", low - 36 * HOUR, swapped + 2 * HOUR)


def lid_up(home: Home, at: Clock, start: float, end: float) -> None:
    home.stuck("hot tub left uncovered", "lid", at(start), at(end))
    home.breach("hot tub loses its heat", "tub", at(start))


def pressure_lost(home: Home, at: Clock, name: str, start: float, end: float) -> None:
    home.happen("loss", at(start), at(end))
    home.hold("fill", at(end), at(end) + 11, "open")
    home.breach(name, "bar", at(start))


def late_soak(home: Home, at: Clock) -> None:
    home.stuck("trace heating drops out", "trace", at(4), at(15), "off")
    home.breach("pipe chills without its cable", "pipe", at(4))
    home.remark(at(9), "Winter tyres got swapped front to back today.", "tyres", "tyres")
    home.ask(at(14.4), "inlet pipe nearly at freezing, how come", "trace", "pipe outdoor")
    lid_up(home, at, 21.2, 31.6)
    home.ask(
        at(31.2), "The hot tub was 38 yesterday and now look at it. Why?", "lid", "tub outdoor"
    )


def gurgling(home: Home, at: Clock) -> None:
    pressure_lost(home, at, "pressure let out of the heating", 9.6, 17)
    home.remark(
        at(10.3),
        "Matthias went round and bled every radiator, they'd been gurgling for weeks.",
        "bled",
        "<bled>|<bleed",
    )
    home.ask(at(16.2), "Do you know why we've lost pressure in the heating?", "bled", "bar")
    home.stuck("ventilation cuts out", "vent", at(18.8), at(31.8), "off")
    home.breach("bunk room unaired", "co2", at(18.8))
    home.ask(
        at(31.1),
        "Both kids woke up with headaches and the bunk room's really stuffy, what's going on?",
        "vent",
        "co2",
    )


def wrong_button(home: Home, at: Clock) -> None:
    home.stuck("store socket switched off", "socket", at(7.7), at(17.2), "off")
    home.breach("freezer without power", "freezer", at(7.7))
    home.remark(at(14), "The postwoman left a parcel for next door with us.", "post", "parcel")
    home.ask(at(16.9), "ice cream's gone soft. whats up with the freezer", "socket", "freezer")
    home.stuck("sauna forgotten", "sauna", at(17.2), at(30.9))
    home.breach("power high all night", "load", at(17.2))
    home.ask(at(30.6), "What on earth has been eating electricity all night?", "sauna", "load")


def fumes(home: Home, at: Clock) -> None:
    home.remark(
        at(8.6),
        "Grandpa is tinkering with the snowmobile downstairs and keeps revving it.",
        "engine",
        "snowmobile|revving",
    )
    home.hold("co", at(9), at(9.7))
    home.fault("exhaust in the garage", "alarm", "co", at(9), at(9.7))
    home.ask(at(9.25), "The CO detector is screaming!! Why??", "engine", "co")
    home.stuck("stove door not latched", "stove", at(16.6), at(21.4))
    home.breach("smoke in the lounge", "dust", at(16.6))
    home.remark(at(18), "Noemi's got her recorder exam on the 30th.", "music", "recorder exam")
    home.ask(
        at(21), "Any idea what's making the air in the lounge so bad tonight?", "stove", "dust"
    )


def dead_mast(home: Home, at: Clock) -> None:
    home.drain("mast", (0, 66), (at(-20), 44), (at(-6), 18), (at(4), 1), (at(35), 1))
    home.drain("mast", (at(35), 100), (SPAN, 96))
    for key in ("mast", "outdoor"):
        home.mute(key, at(5.1), at(35), "unavailable")
    home.fault("mast battery collapses", "battery", "mast", at(-20), at(35))
    home.fault("mast drops off", "silent", "outdoor mast", at(5.1), at(35))
    home.ask(at(12.5), "Why can't I see how cold it is outside any more?", "mast", "outdoor")
    pressure_lost(home, at, "pressure falls for nothing known", 14, 21.5)
    home.remark(at(15.2), "I've waxed everyone's skis for the weekend.", "wax", "<wax")
    home.ask(at(20.4), "Heating pressure's under 1 bar. What caused that?", "", "bar")


def overfilled(home: Home, at: Clock) -> None:
    home.stuck("top-up valve jams", "fill", at(7.2), at(13), "open")
    home.breach("heating overfilled", "bar", at(7.2))
    home.happen("let down", at(13), at(14))
    home.hold("leak", at(9.1), at(13.8))
    home.fault("relief valve spills", "alarm", "leak", at(9.1), at(13.8))
    home.ask(at(12.6), "Explain why the heating is up at 3 bar, please.", "fill", "bar leak")
    home.remark(
        at(16.7),
        "Luca has pinched the USB charger from the lounge shelf for his tablet.",
        "usb",
        "<usb>|charger|tablet",
    )
    home.mute("dust", at(16.5), at(32), None)
    home.fault("air monitor unplugged", "silent", "dust", at(16.5), at(32))
    home.ask(at(22.2), "How come the lounge PM2.5 stopped updating?", "usb", "dust")


def tiling(home: Home, at: Clock) -> None:
    home.remark(
        at(8.1),
        "The tiler's here and has put two big fan heaters in the guest bathroom to dry the screed.",
        "tiler",
        "tiler|fan heaters|screed",
    )
    home.happen("drying", at(8.3), at(15.6))
    home.breach("power high all day", "load", at(8.3))
    home.ask(at(14.1), "We're pulling 7 kW and I'm not even cooking. Why is that?", "tiler", "load")
    home.stuck("garage door reverses on ice", "garage", at(21.7), at(30.8), "open")
    home.breach("pipe chills in the draught", "pipe", at(21.7))
    home.ask(
        at(36), "So why did the inlet pipe almost freeze last night?", "garage", "pipe outdoor"
    )


def blizzard(home: Home, at: Clock) -> None:
    home.happen("weak compressor", at(6), at(13))
    home.breach("freezer warms for nothing known", "freezer", at(6))
    home.remark(at(8.8), "Took the empty bottles down to the village.", "glass", "bottles")
    home.ask(at(12.2), "any reason the chest freezer would be warming up?", "", "freezer")
    home.remark(
        at(17.3),
        "What a storm. The drift on the north wall has buried the fresh air intake.",
        "drift",
        "the drift|snow ?drift|intake|buried",
    )
    home.happen("blocked", at(17), at(32.5))
    home.breach("bunk room starved of air", "co2", at(17))
    home.ask(at(30.9), "Why was the CO2 so high where the kids sleep?", "drift", "co2 vent")


def birthday(home: Home, at: Clock) -> None:
    home.remark(
        at(12.1),
        "Birthday lunch is raclette, with the table grill going in the lounge.",
        "raclette",
        "raclette|grill",
    )
    home.happen("grilling", at(12.2), at(14.6))
    home.breach("lounge smoky from lunch", "dust", at(12.2))
    home.ask(at(14.3), "PM2.5 is through the roof, where's that coming from?", "raclette", "dust")
    home.remark(
        at(19.4),
        "Five of Noemi's friends are sleeping over, mattresses all over the bunk room floor.",
        "guests",
        "friends|sleeping over|sleepover|mattresses",
    )
    home.happen("crowded", at(21), at(32))
    home.breach("bunk room crowded", "co2", at(21))
    home.ask(at(33), "Tell me what pushed the bunk room past 1300.", "guests", "co2 vent")


def chores(home: Home, at: Clock) -> None:
    home.hold("lid", at(10.9), at(11.2))
    home.happen("refill", at(10.2), at(11.2))
    home.breach("hot tub filled with cold water", "tub", at(10.2))
    home.remark(
        at(11.4),
        "Drained the tub and refilled it from the hose, it was getting cloudy.",
        "refill",
        "refill|<hose>|drained the tub",
    )
    home.ask(at(13.6), "Why's the hot tub not hot", "refill", "tub lid outdoor")
    home.remark(
        at(16.6),
        "We stood the sledges by the boiler to thaw, they're caked in snow.",
        "sledges",
        "sledge|caked",
    )
    home.hold("leak", at(17.7), at(19.3))
    home.fault("meltwater on the floor", "alarm", "leak", at(17.7), at(19.3))
    home.ask(at(18), "Leak alert in the boiler room - what set it off?", "sledges", "leak")


def game(home: Home, at: Clock) -> None:
    home.remark(
        at(9.8),
        "Urs dropped off 30 kilos of fresh venison and it all went in with the frozen stuff.",
        "venison",
        "venison|30 kilos",
    )
    home.happen("fresh meat", at(9.7), at(15.5))
    home.breach("freezer loaded with warm meat", "freezer", at(9.7))
    home.ask(at(14.8), "I don't get why the freezer is struggling today.", "venison", "freezer")
    lid_up(home, at, 16.4, 23)
    home.remark(at(20.1), "Finally took the fairy lights off the balcony.", "lights", "fairy light")
    home.ask(
        at(34),
        "Matthias says the hot tub was tepid late yesterday evening. What was the reason?",
        "lid",
        "tub outdoor",
    )


def physics(home: Home) -> None:
    co2, bar, freezer, pipe, tub, dust, front = 850.0, 1.6, -20.0, 8.0, 38.0, 5.0, 0.0
    for minute in range(SPAN):
        now = {key for key in (*TOGGLES, *home.unseen) if home.on(key, minute)}
        front = toward(front, 0, 1200) + home.rng.gauss(0, 0.06)
        sun = cos(tau * (minute % DAY / HOUR - 13.5) / 24)
        outdoor = -7 + front + 3.5 * sun

        breath = 440 * ("asleep" in now) + 950 * ("crowded" in now) + 40
        if "vent" in now and "blocked" not in now:
            co2 = toward(co2, 430 + breath, 55)
        else:
            co2 = toward(co2, 430 + 3.6 * breath, 210)

        if "fill" in now:
            bar = toward(bar, 3.02, 25)
        elif "loss" in now:
            bar = toward(bar, 0.74, 45)
        else:
            bar = toward(bar, 1.55, 15 if "let down" in now else 2500)

        if "socket" in now:
            strain = 9.5 * ("fresh meat" in now) + 10.5 * ("weak compressor" in now)
            freezer = toward(freezer, -20 + strain + 5 * sin(tau * minute / 73), 70)
        else:
            freezer = toward(freezer, 11, 1100)

        pipe = toward(pipe, (9.4 if "trace" in now else 1.9) + outdoor / 6, 140)
        if "garage" in now:
            pipe = max(toward(pipe, outdoor, 170), 0.5)

        tub = toward(tub, 38.2, 220)
        if "lid" in now:
            tub = toward(tub, outdoor, 700)
        if "refill" in now:
            tub = toward(tub, 8, 45)

        smoke = 5 + 8 * ("cooking" in now) + 80 * ("stove" in now) + 120 * ("grilling" in now)
        dust = toward(dust, smoke, 40)

        load = 0.55 + 0.4 * ("asleep" not in now) + 0.15 * ("trace" in now) + 0.5 * (tub < 37.5)
        load += 2.1 * ("cooking" in now) + 6 * ("sauna" in now) + 6 * ("drying" in now)
        load += 1.3 * ("grilling" in now)

        readings = (outdoor, co2, bar - 0.04 * sun, freezer, pipe, tub, dust, load)
        for key, value in zip(GAUGES, readings, strict=False):
            home.values[key][minute] = value


def build(seed: int) -> Fortnight:
    home = Home("chalet", seed, datetime(2026, 1, 12), GAUGES, TOGGLES, PARAPHRASES)
    tell(home)
    live(home)
    home.stage(
        [
            Plot(late_soak, "pipe tub"),
            Plot(gurgling, "bar co2"),
            Plot(wrong_button, "freezer load"),
            Plot(fumes, "dust"),
            Plot(dead_mast, "bar"),
            Plot(overfilled, "bar leak dust"),
            Plot(tiling, "load pipe"),
            Plot(blizzard, "freezer co2"),
        ],
        [Plot(birthday, "dust co2"), Plot(chores, "tub leak"), Plot(game, "freezer tub")],
    )
    physics(home)
    return home.finish()
