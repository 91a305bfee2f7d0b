"""An American farmhouse in November, with a well, an oil tank, hens, wine and a workshop."""

from datetime import datetime

from sensors.tuning_plan import DAY, HOUR, MINUTES, Plan, at, follow, span, total, wave
from sensors.world import Fortnight, Sensor

OUTSIDE = Sensor("sensor.gw2000a_tempf", "Ecowitt outdoor", "temperature", "°F")
RAIN = Sensor("sensor.gw2000a_rrain_piezo", "Rain rate", "precipitation_intensity", "in/h")
PUMP = Sensor("sensor.vue2_7_1min", "Well pump draw", "power", "W")
PRESSURE = Sensor("sensor.ads1115_a0", "Bladder tank", "pressure", "psi", "Basement")
TROUGH = Sensor("valve.linktap_d71f", "Trough filler", "water", None, "Paddock")
SUMP = Sensor("sensor.jsn_sr04t_level", "Sump pit", "distance", "in", "Basement")
OIL = Sensor("sensor.smartoil_gallons", "Oil on hand", "volume_storage", "gal")
BURNER = Sensor("binary_sensor.zen17_input_1", "Beckett burner", "running", None, "Basement")
PARLOR = Sensor("sensor.node_14_air_temperature", "T6 Pro air", "temperature", "°F", "Parlor")
COOP = Sensor("sensor.acurite_tower_a_2291_t", "Tower 2291", "temperature", "°F", "Hen House")
POP_HOLE = Sensor("cover.omlet_autodoor", "Pop hole", "door", None, "Hen House")
CELLS = Sensor("sensor.omlet_batt", "Omlet opener cells", "battery", "%", "Hen House")
LAMP = Sensor("switch.kp115_2", "Heat lamp", "outlet", None, "Hen House")
WINE = Sensor("sensor.h5075_c3d9_temp", "EuroCave", "temperature", "°F", "Pantry")
SHOP = Sensor("sensor.lacrosse_tx141_ch2", "Bench thermometer", "temperature", "°F", "Workshop")
ROLL_UP = Sensor("cover.ratgdo_5b21e0", "Roll-up", "garage", None, "Workshop")
COMPRESSOR = Sensor("switch.zen15_node_22", "Air compressor", "outlet", None, "Workshop")
MONOXIDE = Sensor("binary_sensor.zcombo_g_co", "Shop CO", "carbon_monoxide", None, "Workshop")
FENCE = Sensor("sensor.lora_70b3d5_kv", "Fence energizer", "voltage", "kV")
TENDER = Sensor("binary_sensor.noco_g5", "Kubota tender", "plug", None, "Barn")

TROUGH_STUCK, TROUGH_STUCK_AGAIN = span(1, "07:00", 7), span(12, "07:00", 9)
LAMP_OFF = span(1, "19:00", 12)
COMPRESSOR_ON = span(3, "13:00", 9)
ROLL_UP_OPEN = span(3, "21:30", 11)
DOWNPOUR = span(5, "03:00", 7)
FUMES = span(6, "09:20", 0.5)
CELLS_FLAT, POP_HOLE_OPEN = span(6, "20:00", 62), span(7, "16:00", 16)
TANK_DRY = span(9, "16:00", 19)
PUMP_DEAD = span(11, "05:00", 10)
COLD_SNAP = span(12, "17:00", 20)

# What no sensor shows but by its effect.
WOOD_STOVE = span(2, "16:00", 6)
SIPHONED = span(4, "10:00", 0.5)
AIRLOCK = span(7, "12:00", 3)
NEW_CASES = span(8, "11:00", 6)
LIMB_DOWN = span(10, "09:00", 9)
SUMP_UNPLUGGED = span(10, "13:00", 19)
WINE_WARM = span(13, "03:00", 8)


def farm(seed: int) -> Fortnight:
    plan = Plan("farm", datetime(2026, 11, 2), seed)
    weather = plan.drift(2)
    outside = follow(lambda m: 36 + 7 * wave(m, 14) + weather[m] - 22 * (m in COLD_SNAP), 90)
    plan.readings(OUTSIDE, outside, 16, 0.2, 1)
    _rain(plan)
    _well(plan)
    _heating(plan, outside)
    _hens(plan, outside)
    _workshop(plan, outside)
    _words(plan)
    _questions(plan)
    return plan.finish(restart=at(4, "23:35"))


def _rain(plan: Plan) -> None:
    drizzle = plan.daily("13:00", (60, 200), [0, 2, 8], 120)
    rain = [(0.5 + 0.1 * wave(9 * m, 0)) * (m in DOWNPOUR) + 0.03 * (m in drizzle) for m in MINUTES]
    plan.readings(RAIN, rain, 5, 0, 2)

    def level(m: int) -> float:
        seepage = 34 * rain[m - 11 * HOUR] if m >= 11 * HOUR else 0
        return 5 + (m % 200) / 60 + seepage + 15 * (m in SUMP_UNPLUGGED)

    plan.readings(SUMP, follow(level, 100), 14, 0.05, 1)
    plan.limit(
        "16 inches in the sump and the basement floor starts getting wet.",
        SUMP,
        ["downpour", "sump pump unplugged"],
        high=16,
    )
    volts = follow(lambda m: 7.4 + 0.2 * wave(m, 15) - 9 * rain[m] - 5.5 * (m in LIMB_DOWN), 25)
    plan.readings(FENCE, volts, 30, 0.06, 1)
    plan.limit(
        "It takes 4 kV on the wire to hold the goats.", FENCE, ["wet weeds", "limb down"], low=4
    )
    plan.stops(FENCE, span(1, "21:00", 30))


def _well(plan: Plan) -> None:
    stuck = TROUGH_STUCK | TROUGH_STUCK_AGAIN
    filling = plan.daily("07:00", (12, 18), spread=0) | plan.daily("16:00", (10, 15)) | stuck
    plan.states(TROUGH, "closed", {"open": filling})
    for during in (TROUGH_STUCK, TROUGH_STUCK_AGAIN):
        plan.fault("The trough filler sticks open", "lasting", TROUGH, during)
        plan.fault("The well pump runs for hours", "lasting", PUMP, during)
    taps = plan.now_and_then({m for m in MINUTES if 330 <= m % DAY < 1290}, 35, 4)
    value, on, values, watts = 52.0, False, [], []
    mains = plan.drift(25)
    for m in MINUTES:
        on = (value < 42 or (on and value < 58)) and m not in PUMP_DEAD
        if m in stuck or m in AIRLOCK:
            value += (22 - value) / 45
        else:
            value = max(0, value + 4 * on - 1.2 * (m in taps) - 1.5 * (m in filling) - 0.01)
        values.append(value)
        watts.append((on and m not in AIRLOCK) * (1150 + mains[m]))
    plan.readings(PUMP, watts, 1, 0, 0)
    plan.fault("The well pump is dead", "lasting", PUMP, PUMP_DEAD)
    plan.readings(PRESSURE, values, 4, 0.1, 0)
    plan.limit(
        "Water pressure: call it trouble once it's sat shy of 30 psi for a quarter of an hour.",
        PRESSURE,
        ["trough filler stuck", "low with no cause", "pump dead", "trough filler stuck again"],
        low=30,
        minutes=15,
    )


def _heating(plan: Plan, outside: list[float]) -> None:
    firing = {m for m in MINUTES if m % 75 < 1.05 * (62 - outside[m])} - WOOD_STOVE - TANK_DRY
    plan.binary(BURNER, firing)
    plan.fault("The burner stays off all night", "lasting", BURNER, TANK_DRY)
    burnt = total(lambda m: (m in firing) / 75 + 2 * (m in SIPHONED), 0)
    # The pickup tube ends at 12 gallons.
    left, refill = burnt[min(TANK_DRY)] + 12, max(TANK_DRY)
    gallons = [left - burnt[m] + 230 * (m >= refill) for m in MINUTES]
    plan.readings(OIL, gallons, 240, 0, 1)
    plan.limit(
        "Always have 70 gallons of heating oil in hand", OIL, ["lent out"], low=70, kind="goal"
    )
    night = plan.daily("21:30", (450, 450), range(-1, 14), 0)

    def parlor(m: int) -> float:
        return 50 if m in TANK_DRY else 68 - 4 * (m in night) + 19 * (m in WOOD_STOVE)

    plan.readings(PARLOR, follow(parlor, 150), 20, 0.1, 0)
    plan.limit(
        "Grandma's comfort zone in the front room is 60-78.",
        PARLOR,
        ["wood stove", "out of oil"],
        low=60,
        high=78,
    )


def _hens(plan: Plan, outside: list[float]) -> None:
    door = plan.daily("07:10", (570, 590), spread=5) | POP_HOLE_OPEN
    plan.states(POP_HOLE, "closed", {"open": door})
    plan.fault("The pop hole is open all night", "lasting", POP_HOLE, POP_HOLE_OPEN)
    lamp = plan.daily("17:00", (900, 920), range(-1, 14), 5) - LAMP_OFF
    plan.binary(LAMP, lamp)
    plan.fault("The heat lamp is off all night", "lasting", LAMP, LAMP_OFF)

    def coop(m: int) -> float:
        chill = 24 * (m in LAMP_OFF or m - 2 * HOUR in POP_HOLE_OPEN)
        return 48 + 0.25 * (outside[m] - 36) + 2 * (m in lamp) - chill

    plan.readings(COOP, follow(coop, 130), 18, 0.1, 1)
    plan.limit(
        "The chicken coop mustn't freeze, so 34 °F is where I draw the line.",
        COOP,
        ["lamp off", "pop hole open"],
        low=34,
    )

    def charge(m: int) -> float:
        if m in CELLS_FLAT:
            return max(2, 13 - 9 * (m - min(CELLS_FLAT)) / DAY)
        return 100 if m > max(CELLS_FLAT) else 52 - 3 * m / DAY

    plan.readings(CELLS, [charge(m) for m in MINUTES], 360, 0, 0)
    plan.fault("The door opener's cells are low", "battery", CELLS, CELLS_FLAT)


def _workshop(plan: Plan, outside: list[float]) -> None:
    days = [0, 1, 2, 5, 8, 9, 10, 12]
    door = plan.daily("10:30", (5, 20), days, 60) | span(6, "09:45", 0.4) | ROLL_UP_OPEN
    plan.states(ROLL_UP, "closed", {"open": door})
    plan.fault("The workshop is open all night", "lasting", ROLL_UP, ROLL_UP_OPEN)
    shop = follow(lambda m: outside[m] if m in door else 54 + 0.15 * (outside[m] - 36), 110)
    plan.readings(SHOP, shop, 11, 0.1, 1)
    plan.limit(
        "No more than 2 hours at a stretch below 42 in the shop, for the glue's sake",
        SHOP,
        ["roll-up open"],
        low=42,
        minutes=120,
        kind="goal",
    )
    plan.goes_unavailable(SHOP, span(8, "14:00", 21))
    plan.binary(MONOXIDE, FUMES)
    plan.fault("Carbon monoxide in the workshop", "alarm", MONOXIDE, FUMES)
    plan.binary(TENDER, set(MINUTES) - span(6, "09:00", 7) - span(10, "08:00", 30))

    air = plan.daily("14:00", (10, 30), days, 90) | COMPRESSOR_ON
    plan.binary(COMPRESSOR, air)
    plan.fault("The compressor runs for nine hours", "lasting", COMPRESSOR, COMPRESSOR_ON)

    def wine(m: int) -> float:
        return 54 + 2 * (m % 110 < 55) + 13 * (m in air or m in NEW_CASES or m in WINE_WARM)

    plan.readings(WINE, follow(wine, 160), 15, 0.05, 1)
    plan.limit(
        "The wine fridge belongs at 55, give or take 5 degrees.",
        WINE,
        ["compressor on", "new cases", "warm with no cause"],
        low=50,
        high=60,
    )


def _words(plan: Plan) -> None:
    plan.know(
        "The EuroCave is our wine fridge. It cuts out whenever the air compressor is running.",
        "House and paddock are on the one well, so an open trough filler starves the faucets.",
        "Heavy rain takes about half a day to seep through to the basement.",
        "Weeds short the fence out when they're soaked with rain.",
        "The Beckett burner is the furnace. It can't draw the last 12 gallons of oil.",
        "The Omlet opener works the hens' pop hole, and runs on four AAs.",
        "The well is 220 feet deep, and was drilled in 1978.",
        "We've got 23 hens and 6 goats on 40 acres.",
    )
    plan.say(1, "09:30", "Put a new aerator on the bathroom faucet.")
    plan.say(1, "16:20", "Switched the girls over to layer pellets.")
    plan.say(2, "12:10", "Fixing to light the wood stove around four, first time this fall.")
    plan.say(3, "11:00", "Painted the pantry shelves.")
    plan.say(3, "17:40", "Hung a pegboard in the workshop.")
    plan.say(
        4, "16:30", "Earl next door ran dry, so this morning we siphoned him 60 gallons of oil."
    )
    plan.say(5, "08:15", "Trimmed the goats' hooves.")
    plan.say(5, "14:00", "Took the canning jars down to the basement.")
    plan.say(6, "12:45", "Had the pickup idling in the shop after breakfast. Dumb, I know.")
    plan.say(7, "19:30", "Four cases of Zinfandel come tomorrow, straight into the wine fridge.")
    plan.say(9, "10:05", "The Omlet has new AAs.")
    plan.say(9, "18:00", "New drapes are up in the parlor.")
    plan.say(10, "07:30", "Dale's dropping the big maple limb that hangs over the fence today.")
    plan.say(
        10, "19:10", "Borrowed the sump pump's extension cord at lunch, for the holiday lights."
    )
    plan.say(12, "20:30", "Dusted the top of the wine fridge.")


def _questions(plan: Plan) -> None:
    why = plan.why
    trough, lamp = "trough|filler", r"lamp.{0,50}\boff\b|\boff\b.{0,20}lamp"
    hole, roll_up = (rf"{s}.{{0,50}}open\b|open\b.{{0,20}}{s}" for s in ("pop.hole", "roll.up"))
    rain, air, pellets, jars = r"\brain", "compressor", "pellets", r"\bjars"
    why(1, "12:30", "Why's the kitchen faucet down to a trickle?", trough, "aerator", rain)
    why(2, "07:15", "There's ice on the hens' water. What happened?", lamp, pellets, trough)
    why(2, "20:40", "Why am I sweating in the front room?", "stove", "heat.lamp", pellets)
    why(3, "20:15", "How come this Chardonnay isn't chilled?", air, "paint|shelves", "stove")
    why(4, "07:50", "Why can I see my breath in the shop?", roll_up, "pegboard", lamp)
    why(4, "19:30", "Where'd all our heating oil go?", r"\bearl\b|siphon", roll_up, "stove")
    why(5, "09:30", "Why does the fence barely tingle?", rain, "hooves", "siphon")
    why(5, "21:00", "Why is the basement floor wet?", rain, jars, trough)
    why(6, "15:00", "What set off the CO alarm this morning?", "pickup|idling", "pegboard", "stove")
    why(
        7, "14:30", "Why is the water pressure so weak?", None, "aerator", "trough.{0,40}open", jars
    )
    why(7, "22:00", "Why didn't the hens get shut in tonight?", "cells|batter", pellets, "pickup")
    why(8, "16:45", "What's got the wine fridge running warm?", "zinfandel|cases", "paint|shelves")
    why(9, "08:30", "Why was the coop so cold yesterday morning?", hole, lamp, pellets)
    why(10, "06:30", "Why is Grandma shivering in the front room?", r"\boil\b|burner", "drapes")
    why(10, "16:30", "Why are the goats walking through the fence?", "maple|limb", "hooves", rain)
    why(11, "06:50", "Why's the sump pit brimming?", r"\bcord\b|extension", rain, jars, "maple")
    why(11, "13:30", "Nothing comes out of the shower. Why?", "well.pump", "aerator", r"\bcord\b")
    why(13, "06:40", "Why did the furnace run so much overnight?", "outdoor|outside", "drapes")
    why(13, "09:15", "Why did the well pump run all day yesterday?", trough, r"\bcord\b", rain)
    why(
        13, "10:40", "Why do the bottles in the wine fridge feel warm?", None, "dusted", "zinfandel"
    )
