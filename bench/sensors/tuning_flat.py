"""A city flat in March, with a home server, a heat pump, a washer-dryer and solar panels."""

from datetime import datetime

from sensors.tuning_plan import DAY, MINUTES, WEEKDAYS, Plan, at, follow, span, total, wave
from sensors.world import Fortnight, Sensor

CPU = Sensor("sensor.k10temp_tctl", "k10temp Tctl", "temperature", "°C")
FAN = Sensor("switch.shellyplug_s_7c87ce", "Cupboard extractor", "outlet", None, "Flur")
DISK = Sensor("sensor.ds923_volume_1_used", "NAS volume 1 used", None, "%")
BACKUP = Sensor("sensor.borgmatic_state", "Borg backup", "enum")
LINK = Sensor("binary_sensor.fritz_box_7590_link", "FRITZ!Box WAN", "connectivity")
UPS = Sensor("sensor.nut_ups_status", "Eaton UPS", None, None, "Flur")
HEAT_PUMP = Sensor("climate.altherma_3", "Altherma heat pump")
HOT_WATER = Sensor("sensor.espaltherma_r5t", "DHW tank", "temperature", "°C")
LIVING = Sensor(
    "sensor.0x00158d0004a1b2c3_temperature",
    "Aqara T1 Temperatur",
    "temperature",
    "°C",
    "Wohnzimmer",
)
CELL = Sensor(
    "sensor.0x00158d0004a1b2c3_battery", "Aqara T1 Batterie", "battery", "%", "Wohnzimmer"
)
BALCONY = Sensor("binary_sensor.hmip_swdo_0a3f", "Balcony contact", "door", None, "Wohnzimmer")
TV = Sensor("media_player.lg_webos_55c1", "LG OLED", "tv", None, "Wohnzimmer")
WASHER = Sensor("sensor.wtr870_program_phase", "Miele washer", "enum", None, "Bad")
LEAK = Sensor("binary_sensor.sjcgq11lm_water", "Drip tray", "moisture", None, "Bad")
DAMP = Sensor("sensor.atc_9e41_humidity", "ATC 9E41 humidity", "humidity", "%", "Box room")
HOB = Sensor("sensor.shellypro3em_phase_c", "Induction hob", "power", "W", "Küche")
DUST = Sensor("sensor.vindstyrka_pm25", "Vindstyrka PM2.5", "pm25", "µg/m³", "Schlafzimmer")
SOLAR = Sensor("sensor.hms_2000_4t_ac_power", "PV output", "power", "W")
STORE = Sensor("sensor.e1600_soc", "Solarbank charge", "battery", "%")
GRID = Sensor("sensor.obis_1_8_0_daily", "Grid import", "energy", "kWh")

FAN_OFF = span(1, "10:00", 7.5)
SEARING = span(2, "19:10", 1.2)
HEAT_PUMP_OFF = span(3, "13:00", 21)
BALCONY_OPEN = span(5, "23:10", 9.5)
DRYING_ON = span(6, "13:30", 6)
INVERTER_DEAD = span(7, "07:00", 11)
LINK_DOWN, BACKUP_FAILED = span(8, "22:40", 7), span(9, "02:05", 23)
CELL_FLAT, LIVING_GONE = span(9, "17:00", 51), span(10, "16:00", 28)
WET_TRAY = span(10, "10:40", 2.5)
ON_BATTERY = span(10, "19:20", 1.3)
BACKUP_STUCK = span(12, "02:00", 12)

# What no sensor shows but by its effect.
WET_PLASTER = span(2, "08:30", 9)
FOOTAGE = span(4, "15:00", 23)
HAZE = span(7, "02:00", 2)
RUNAWAY_JOB = span(9, "13:30", 4)
SANDING = span(11, "10:00", 3)
BATHS = span(12, "18:30", 3)
SETBACK = span(13, "06:30", 13)


def flat(seed: int) -> Fortnight:
    plan = Plan("flat", datetime(2026, 3, 16), seed)
    _server(plan)
    _heating(plan)
    washing = _laundry(plan)
    hob = _air(plan)
    _electricity(plan, washing, hob)
    _words(plan)
    _questions(plan)
    return plan.finish(restart=at(8, "12:25"))


def _server(plan: Plan) -> None:
    plan.binary(FAN, set(MINUTES) - FAN_OFF)
    plan.fault("The cupboard's extractor is off", "lasting", FAN, FAN_OFF)
    plan.binary(LINK, set(MINUTES) - LINK_DOWN - plan.daily("04:10", (1, 2)))
    plan.fault("The internet is down all night", "lasting", LINK, LINK_DOWN)
    plan.states(UPS, "Online", {"On Battery": ON_BATTERY})
    plan.fault("The UPS is on battery", "alarm", UPS, ON_BATTERY)
    running = plan.daily("02:00", (25, 45), spread=0) | BACKUP_STUCK
    plan.states(BACKUP, "idle", {"failed": BACKUP_FAILED, "running": running})
    plan.fault("The backup fails", "alarm", BACKUP, BACKUP_FAILED)
    plan.fault("The backup runs for half a day", "lasting", BACKUP, BACKUP_STUCK)

    def cpu(m: int) -> float:
        load = 36 if m in BACKUP_STUCK or m in RUNAWAY_JOB else 14 * (m in running)
        return 49 + 2 * wave(m, 20) + load + 35 * (m in FAN_OFF)

    plan.readings(CPU, follow(cpu, 35), 3, 0.5, 0)
    plan.limit(
        "Tctl is the server's CPU. 75 degrees is its ceiling, though ten minutes won't hurt.",
        CPU,
        ["extractor off", "hot with no cause", "backup stuck"],
        high=75,
        minutes=10,
    )
    used = follow(lambda m: 71 + 0.15 * m / DAY + 22 * (m in FOOTAGE), 50)
    plan.readings(DISK, used, 45, 0, 1)
    plan.limit("NAS: 85% full, tops", DISK, ["wedding footage"], high=85, kind="goal")


def _heating(plan: Plan) -> None:
    quiet = plan.daily("22:00", (480, 480), range(-1, 14), 0)
    plan.states(HEAT_PUMP, "heat", {"off": HEAT_PUMP_OFF, "auto": quiet})
    plan.fault("The heat pump is off overnight", "lasting", HEAT_PUMP, HEAT_PUMP_OFF)
    showers = plan.daily("06:50", (10, 16)) | plan.daily("21:30", (6, 10))
    value, values = 50.0, []
    for m in MINUTES:
        value += (19 - value) / 2200 if m in HEAT_PUMP_OFF else (52 - value) / 70
        value += (12 - value) * ((m in showers) / 110 + (m in BATHS) / 60)
        values.append(value)
    plan.readings(HOT_WATER, values, 12, 0.05, 1)
    plan.limit(
        "For hot water, 40 °C in the tank is the bare minimum.",
        HOT_WATER,
        ["heat pump off", "three baths"],
        low=40,
    )

    door = plan.daily("07:30", (5, 10)) | plan.daily("17:45", (4, 12), WEEKDAYS) | BALCONY_OPEN
    plan.binary(BALCONY, door)
    plan.fault("The balcony door is open all night", "lasting", BALCONY, BALCONY_OPEN)

    def living(m: int) -> float:
        heated = 15.5 if m in HEAT_PUMP_OFF or m in SETBACK else 21.6 - 0.9 * (m in quiet)
        return heated - 8 * (m in door)

    plan.readings(LIVING, follow(living, 240), 25, 0.03, 2)
    plan.limit(
        "Im Wohnzimmer soll es nie kälter als 19 Grad werden.",
        LIVING,
        ["heat pump off", "balcony door open", "holiday setback"],
        low=19,
    )
    plan.goes_unavailable(LIVING, LIVING_GONE)

    def charge(m: int) -> float:
        if m in CELL_FLAT:
            return max(1, 9 - 8 * (m - min(CELL_FLAT)) / DAY)
        return 100 if m > max(CELL_FLAT) else 44 - m / DAY

    plan.readings(CELL, [charge(m) for m in MINUTES], 180, 0, 0)
    plan.fault("The thermometer's coin cell is low", "battery", CELL, CELL_FLAT)
    evenings = plan.daily("20:15", (90, 180), [0, 1, 3, 4, 6, 8, 9, 11, 13])
    paused = plan.daily("21:00", (10, 40), [1, 8]) | span(5, "15:00", 5)
    plan.states(TV, "standby", {"paused": paused, "playing": evenings | span(5, "13:30", 8)})


def _laundry(plan: Plan) -> set[int]:
    """Returns when the machine draws power."""
    days = [0, 3, 6, 8, 10, 12]
    washing = plan.daily("10:00", (115, 125), days, 5) | span(6, "12:00", 1.5)
    drying = plan.daily("11:50", (50, 65), [0, 3, 8, 12], 0) | DRYING_ON
    finished = plan.daily("11:00", (420, 600), days)
    plan.states(WASHER, "not_running", {"drying": drying, "main_wash": washing, "done": finished})
    plan.fault("The washer dries for six hours", "lasting", WASHER, DRYING_ON)
    plan.binary(LEAK, WET_TRAY)
    plan.fault("Water under the washer", "alarm", LEAK, WET_TRAY)
    damp = follow(lambda m: 48 + 2 * wave(m, 6) + 32 * (m in drying or m in WET_PLASTER), 100)
    plan.readings(DAMP, damp, 8, 0.2, 0)
    plan.limit(
        "My cello lives in the little room, and an hour and a half past 68% humidity warps it.",
        DAMP,
        ["wet plaster", "washer drying"],
        high=68,
        minutes=90,
    )
    plan.stops(DAMP, span(11, "05:00", 31))
    return washing | drying


def _air(plan: Plan) -> list[float]:
    """Returns the hob's watts."""
    cooking = plan.daily("19:15", (15, 30))
    hob = [3400.0 if m in SEARING else 1300.0 * (m in cooking) for m in MINUTES]
    mains = plan.drift(0.04)
    plan.readings(HOB, [hob[m] * (1 + mains[m]) for m in MINUTES], 1, 0, 0)

    def dust(m: int) -> float:
        fumes = 95 if m - 20 in SEARING else 14 * (m - 20 in cooking)
        return 5 + fumes + 70 * (m in SANDING) + 55 * (m in HAZE)

    plan.readings(DUST, follow(dust, 45), 6, 0.5, 0)
    plan.limit(
        "Fine dust where we sleep: 35 µg/m³ max, for Jonas's asthma",
        DUST,
        ["searing", "dusty with no cause", "sanding"],
        high=35,
        kind="goal",
    )
    return hob


def _electricity(plan: Plan, washing: set[int], hob: list[float]) -> None:
    clouds = plan.drift(0.1)
    solar = [
        (m not in INVERTER_DEAD) * max(0, wave(m, 12.5) - 0.15) * 2200 * (1 + clouds[m])
        for m in MINUTES
    ]
    plan.readings(SOLAR, solar, 4, 0, 0)
    plan.fault("The panels make nothing all day", "lasting", SOLAR, INVERTER_DEAD)
    stored, levels, bought = 3000.0, [], []
    for m in MINUTES:
        need = (340 + 450 * (m in washing) + hob[m] - solar[m]) / 60
        # The store holds 4.8 kWh, gives 240 W at most, and stops at 5%.
        given = max(stored - 4800, min(need, 4, stored - 240))
        stored -= given
        levels.append(stored / 48)
        bought.append(max(0, need - given) / 1000)
    plan.readings(STORE, levels, 9, 0, 0)
    plan.limit(
        "The Solarbank runs down every night, which is fine. 10% is the reserve I want left.",
        STORE,
        ["no sun to charge it"],
        low=10,
    )
    plan.readings(GRID, total(lambda m: bought[m] + (m in BATHS) / 30), 20, 0, 2)
    plan.limit(
        "Our daily budget for power from the grid is 5 kWh",
        GRID,
        ["searing", "no solar", "three baths"],
        high=5,
        kind="goal",
    )


def _words(plan: Plan) -> None:
    plan.know(
        "The server sits in the hall cupboard, and the extractor there is its only fresh air.",
        "Borg sends everything to a machine in Helsinki, so it needs the internet.",
        "Whatever gets fried on the hob ends up in the bedroom, through the shared air duct.",
        "When the Miele is drying, its steam comes out in the box room.",
        "The Altherma does both the floor heating and the hot water.",
        "We're on the 5th floor, 74 square metres, rent 1380 a month.",
        "The UPS beeps whenever it has no mains.",
    )
    plan.say(1, "08:40", "New keyboard for the server arrived.")
    plan.say(1, "20:05", "Tomorrow morning a man is coming to replaster a wall of the box room.")
    plan.say(2, "17:30", "Fresh sheets on the bed.")
    plan.say(3, "18:20", "Swapped the shower curtain for a blue one.")
    plan.say(4, "20:30", "This afternoon I dumped 2 TB of wedding footage onto the NAS.")
    plan.say(5, "14:10", "Cleared the videos off the NAS again.")
    plan.say(5, "16:00", "We've got a new rug in the living room.")
    plan.say(6, "11:15", "Restrung the cello.")
    plan.say(9, "10:30", "Labelled the cables behind the server.")
    plan.say(9, "21:45", "About to unscrew the washer's drain filter and fish out a coin.")
    plan.say(11, "15:40", "Jonas spent the morning sanding the wardrobe, indoors of course.")
    plan.say(11, "20:05", "Thermometer has a fresh CR2032.")
    plan.say(12, "12:15", "My sister's three kids are staying, and each gets a bath tonight.")
    plan.say(13, "11:50", "Oops, put the thermostat on its holiday setback at dawn, a week early.")


def _questions(plan: Plan) -> None:
    why = plan.why
    fan = r"extractor.{0,50}\boff\b|\boff\b.{0,20}extractor"
    pump = r"(altherma|heat.pump).{0,50}\boff\b|\boff\b.{0,20}(altherma|heat.pump)"
    balcony = r"balcony.{0,50}open|open.{0,20}balcony"
    hob, solar, backup = r"\bhob\b|induction", r"\bpv\b|solar\b|panels", r"borg|backup"
    rug, curtain, cables = r"\brug\b", "curtain", "label"
    why(1, "16:20", "The server is roaring like a hairdryer. Why?", fan, "keyboard", backup)
    why(2, "16:50", "Why does the little room feel so clammy?", "plaster", "miele", "keyboard")
    why(2, "21:00", "Why do my eyes sting in the bedroom?", hob, "sheets", "plaster")
    why(4, "07:20", "Why did my shower run cold?", pump, curtain, balcony)
    why(4, "09:10", "Warum ist es im Wohnzimmer so kalt?", pump, curtain, "plaster")
    why(5, "09:00", "Where has all the space on the NAS gone?", "wedding|footage", "keyboard")
    why(6, "08:20", "I need a jumper on the sofa this morning, how come?", balcony, rug, pump)
    why(6, "19:10", "Why is the box room's window fogged up?", "drying|miele", "plaster", "strung")
    why(7, "07:45", "What put all that dust in the bedroom air at 3 am?", None, hob, "sheets", rug)
    why(8, "07:30", "Why was the Solarbank empty all night?", solar, rug, balcony)
    why(8, "18:40", "What made us buy so much power yesterday?", solar, "oled", balcony)
    why(9, "08:30", "Why didn't last night's backup go through?", r"fritz|\bwan\b", "footage", fan)
    why(9, "17:00", "Any idea why the server's CPU is cooking?", None, cables, fan, "fritz")
    why(10, "12:10", "Why are my socks wet from the bathroom floor?", r"filter|\bcoin", curtain)
    why(11, "08:15", "What was that beeping in the hall yesterday?", r"\bups\b|eaton", "drip.tray")
    why(11, "13:00", "Why is the lounge's thermometer blank?", "batter(y|ie)", rug, "eaton")
    why(11, "18:30", "Why was the air in the bedroom so bad at noon?", r"\bsand", hob, "sheets")
    why(12, "11:30", "Why is the server so hot to the touch?", backup, cables, fan, "wardrobe")
    why(12, "21:20", "Why is the tap only lukewarm?", r"\bbaths?\b|kids", pump, curtain, "filter")
    why(13, "17:30", "Why are my feet freezing in the lounge?", "holiday|setback", balcony, rug)
