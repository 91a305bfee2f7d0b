"""A family's terraced house in February, with a gas boiler."""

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

OUTDOOR = Sensor("sensor.outdoor_temperature", "Outdoor temperature", "temperature", "°C")
LOUNGE = Sensor(
    "sensor.living_room_temperature", "Living room temperature", "temperature", "°C", "Living Room"
)
BEDROOM = Sensor(
    "sensor.bedroom_temperature", "Bedroom temperature", "temperature", "°C", "Bedroom"
)
FREEZER = Sensor(
    "sensor.freezer_temperature", "Freezer temperature", "temperature", "°C", "Kitchen"
)
HUMIDITY = Sensor("sensor.bathroom_humidity", "Bathroom humidity", "humidity", "%", "Bathroom")
PRESSURE = Sensor(
    "sensor.boiler_water_pressure", "Boiler water pressure", "pressure", "bar", "Kitchen"
)
CO2 = Sensor("sensor.office_carbon_dioxide", "Office CO2", "carbon_dioxide", "ppm", "Office")
POWER = Sensor("sensor.shellyem_channel_1_power", "House power", "power", "W")
ENERGY = Sensor("sensor.energy_today", "Energy today", "energy", "kWh")
BATTERY = Sensor(
    "sensor.smoke_detector_battery", "Smoke detector battery", "battery", "%", "Kitchen"
)
WINDOW = Sensor("binary_sensor.bedroom_window", "Bedroom window", "window", None, "Bedroom")
FREEZER_DOOR = Sensor("binary_sensor.freezer_door", "Freezer door", "door", None, "Kitchen")
BACK_DOOR = Sensor("binary_sensor.back_door", "Back door", "door", None, "Living Room")
MOTION = Sensor("binary_sensor.hall_motion", "Hall motion", "motion", None, "Hall")
SMOKE = Sensor("binary_sensor.kitchen_smoke", "Kitchen smoke", "smoke", None, "Kitchen")
ALARM = Sensor("alarm_control_panel.home_alarm", "Home alarm", None, None, "Hall")
LOCK = Sensor("lock.front_door", "Front door lock", None, None, "Hall")
FAN = Sensor("switch.bathroom_fan", "Bathroom fan", "switch", None, "Bathroom")
HEATER = Sensor("switch.garage_heater", "Garage heater", "outlet", None, "Garage")
ANNA = Sensor("person.anna", "Anna")

# Anna works at home on Mondays, Tuesdays and Fridays.
HOME_DAYS = [day for day in WEEKDAYS if day % 7 in (0, 1, 4)]
OFFICE_DAYS = [day for day in WEEKDAYS if day not in HOME_DAYS]

WINDOW_ALL_DAY, WINDOW_ALL_NIGHT = span(2, "08:10", 9), span(9, "22:20", 8.5)
FREEZER_AJAR = span(3, "19:30", 4.2)
BACK_DOOR_OPEN = span(7, "12:40", 4.5)
HEATER_LEFT_ON = span(6, "14:30", 17)
LEFT_UNLOCKED = span(8, "19:10", 12)
SMOKING, TRIGGERED = span(7, "18:40", 0.1), span(10, "11:20", 0.15)
BATTERY_FLAT = span(9, "05:00", 50)

# What no sensor shows but by its effect.
WET_LAUNDRY = span(1, "12:30", 7)
FAN_ISOLATED = span(3, "21:30", 20)
BLED = span(5, "09:40", 11.5)
VENT_TAPED = span(8, "08:20", 10)
SOFA_MOVED = span(11, "17:10", 17)
WARM_STEW = span(12, "15:20", 4)
VALVE_UP = span(13, "08:45", 9)
COMPRESSOR_STALLED = span(8, "02:30", 4)
VALVE_STUCK = span(11, "23:00", 8)


def terrace(seed: int) -> Fortnight:
    plan = Plan("terrace", datetime(2026, 2, 2), seed)
    out = plan.daily("08:30", (530, 570), OFFICE_DAYS, 10) | plan.daily("11:30", (80, 150), [6, 12])
    asleep = plan.daily("23:00", (430, 460), range(-1, 14))
    asleep |= plan.daily("06:00", (110, 140), WEEKENDS)
    about = set(MINUTES) - out - asleep
    _comings_and_goings(plan, out, asleep, about)
    _rooms(plan, asleep, about)
    _freezer(plan, about)
    _bathroom(plan)
    _office(plan)
    _electricity(plan, about)
    _smoke(plan)
    _words(plan)
    _questions(plan)
    return plan.finish(restart=at(7, "03:10"))


def _comings_and_goings(plan: Plan, out: set[int], asleep: set[int], about: set[int]) -> None:
    plan.states(ANNA, "home", {"not_home": out})
    leaving = {minute for minute in out if minute - 1 not in out}
    back = {minute for minute in out if minute + 1 not in out}
    cleaner = span(10, "11:19", 1.5)
    panel = {
        "triggered": TRIGGERED,
        "pending": {min(cleaner)} | back,
        "disarmed": cleaner,
        "arming": leaving,
        "armed_away": out,
        "armed_night": asleep,
    }
    plan.states(ALARM, "disarmed", panel)
    plan.fault("The cleaner sets off the alarm", "alarm", ALARM, TRIGGERED)
    passing = {m + step for m in leaving | back | {min(cleaner), max(cleaner)} for step in (-1, 0)}
    unlocked = passing | plan.now_and_then(about, 300, 20) | LEFT_UNLOCKED
    plan.states(LOCK, "locked", {"unlocked": unlocked})
    plan.fault("The front door is unlocked all night", "lasting", LOCK, LEFT_UNLOCKED)
    plan.binary(MOTION, plan.now_and_then(about | cleaner, 30, 3) | {min(cleaner)})


def _rooms(plan: Plan, asleep: set[int], about: set[int]) -> None:
    weather = plan.drift(2.5)
    outdoor = [4 + 3 * wave(m, 14) + weather[m] for m in MINUTES]
    plan.readings(OUTDOOR, outdoor, 15, 0.1, 1)
    plan.goes_unavailable(OUTDOOR, span(11, "13:25", 22))

    pressure = follow(lambda m: 0.7 if m in BLED else 1.45 + 0.15 * (m not in asleep), 20)
    plan.readings(PRESSURE, pressure, 20, 0.01, 2)
    plan.limit(
        "The boiler needs at least 1 bar, or it locks out and the radiators go cold.",
        PRESSURE,
        ["radiators bled"],
        low=1,
    )

    door = plan.now_and_then(about, 200, 3) | span(3, "19:05", 0.15) | BACK_DOOR_OPEN
    plan.binary(BACK_DOOR, door)
    plan.fault("The back door is open all afternoon", "lasting", BACK_DOOR, BACK_DOOR_OPEN)

    def lounge(m: int) -> float:
        heated = 14.5 if pressure[m] < 1 else 19.3 if m in asleep else 20.8
        return heated + 0.05 * (outdoor[m] - 4) - 7 * (m in door) - 4.2 * (m in SOFA_MOVED)

    plan.readings(LOUNGE, follow(lounge, 100), 10, 0.05, 1)
    plan.limit(
        "I don't want the lounge to get colder than 18 degrees.",
        LOUNGE,
        ["boiler locked out", "back door open", "sofa before the radiator"],
        low=18,
    )

    airing = plan.daily("09:30", (45, 110), [0, 1, 4, 6, 7, 8, 11, 12])
    left_open = WINDOW_ALL_DAY | WINDOW_ALL_NIGHT
    plan.binary(WINDOW, airing | left_open)
    plan.fault("The bedroom window is open all day", "lasting", WINDOW, WINDOW_ALL_DAY)
    plan.fault("The bedroom window is open all night", "lasting", WINDOW, WINDOW_ALL_NIGHT)

    def bedroom(m: int) -> float:
        heated = 16.8 if pressure[m] < 1 else 18.4 if m in asleep else 19.6
        # The radiator keeps up with a tilted window, and not with one that is wide open.
        draught = 8 if m in left_open else 3.5 * (m in airing)
        valve = 6.5 * (m in VALVE_UP) - 4.5 * (m in VALVE_STUCK)
        return heated + 0.05 * (outdoor[m] - 4) - draught + valve

    plan.readings(BEDROOM, follow(bedroom, 110), 10, 0.05, 1)
    plan.limit(
        "The baby sleeps in our bedroom, so it has to be between 16 and 23 °C in there.",
        BEDROOM,
        ["window open by day", "window open by night", "cold with no cause", "valve turned up"],
        low=16,
        high=23,
    )


def _freezer(plan: Plan, about: set[int]) -> None:
    door = plan.now_and_then(about, 240, 1) | FREEZER_AJAR
    plan.binary(FREEZER_DOOR, door)
    plan.fault("The freezer door is ajar", "lasting", FREEZER_DOOR, FREEZER_AJAR)
    defrost = plan.daily("04:30", (18, 22))

    def target(m: int) -> float:
        warmth = 14 * (m in door) + 9 * (m in WARM_STEW) + 11 * (m in COMPRESSOR_STALLED)
        return (-18.5 if m % 70 < 35 else -21) + warmth + 7 * (m in defrost)

    plan.readings(FREEZER, follow(target, 45), 10, 0.1, 1)
    plan.limit(
        "The freezer must stay below -15 °C.",
        FREEZER,
        ["door ajar", "warm with no cause", "warm stew"],
        high=-15,
    )


def _bathroom(plan: Plan) -> None:
    showers = plan.daily("07:05", (8, 14), WEEKDAYS) | plan.daily("09:00", (12, 20), WEEKENDS)
    showers |= plan.daily("20:40", (10, 15), range(0, 14, 2))
    fan = {m + later for m in showers for later in range(25)} - FAN_ISOLATED
    plan.binary(FAN, fan)
    value, values = 54.0, []
    for m in MINUTES:
        if m in showers:
            value += (96 - value) / 4
        elif m in WET_LAUNDRY:
            value += (83 - value) / 40
        else:
            lag = 500 if m in FAN_ISOLATED else 30 if m in fan else 70
            value += (54 + 2 * wave(m, 5) - value) / lag
        values.append(value)
    plan.readings(HUMIDITY, values, 5, 0.3, 0)
    plan.limit(
        "Mould comes back if the bathroom stays above 75% humidity for more than two hours.",
        HUMIDITY,
        ["wet laundry", "fan isolated"],
        high=75,
        minutes=120,
    )
    plan.stops(HUMIDITY, span(9, "10:00", 34))


def _office(plan: Plan) -> None:
    working = plan.daily("09:00", (190, 220), HOME_DAYS)
    working |= plan.daily("13:15", (210, 250), HOME_DAYS)

    def target(m: int) -> float:
        return 440 + (m in working) * (1500 if m in VENT_TAPED else 520)

    plan.readings(CO2, follow(target, 70), 10, 8, 0)
    text = "Keep the CO2 in the study under 1200 ppm"
    plan.limit(text, CO2, ["vent taped over"], high=1200, kind="goal")


def _electricity(plan: Plan, about: set[int]) -> None:
    heater = plan.daily("10:30", (60, 100), WEEKENDS) | plan.daily("18:30", (40, 60), [1, 3, 10])
    heater |= HEATER_LEFT_ON
    plan.binary(HEATER, heater)
    plan.fault("The garage heater is on all night", "lasting", HEATER, HEATER_LEFT_ON)
    kettle, oven = plan.now_and_then(about, 170, 4), plan.daily("18:00", (30, 50))

    def watts(m: int) -> float:
        base = 130 + 70 * (m % 70 >= 35) + 190 * (m in about)
        return base + 2800 * (m in kettle) + 2100 * (m in oven) + 2000 * (m in heater)

    plan.readings(POWER, [watts(m) for m in MINUTES], 7, 9, 0)
    plan.readings(ENERGY, total(lambda m: watts(m) / 60_000), 15, 0, 2)
    plan.limit(
        "Use no more than 18 kWh of electricity a day",
        ENERGY,
        ["heater on, first day", "heater on, second day"],
        high=18,
        kind="goal",
    )


def _smoke(plan: Plan) -> None:
    plan.binary(SMOKE, SMOKING)
    plan.fault("Smoke in the kitchen", "alarm", SMOKE, SMOKING)

    def charge(m: int) -> float:
        if m in BATTERY_FLAT:
            return 14 - 5 * (m - min(BATTERY_FLAT)) / DAY
        return 100 if m > max(BATTERY_FLAT) else 47 - 1.5 * m / DAY

    plan.readings(BATTERY, [charge(m) for m in MINUTES], 60, 0, 0)
    plan.fault("The smoke detector's battery is low", "battery", BATTERY, BATTERY_FLAT)


def _words(plan: Plan) -> None:
    plan.know(
        "The freezer holds 240 litres, and we bought it in 2019.",
        "We pay 27p a kWh, and used about 3900 kWh last year.",
        "The back door opens straight into the lounge.",
        "The heater in the garage draws 2 kW.",
    )
    plan.say(1, "12:35", "Hung two loads of wet laundry over the bath.")
    plan.say(2, "07:45", "Put a new mattress in the bedroom.")
    plan.say(3, "18:15", "Stuck the school calendar on the side of the freezer.")
    plan.say(3, "21:35", "Switched the extractor off at the isolator, because it rattles.")
    plan.say(5, "09:05", "Hung a mirror in the living room.")
    plan.say(5, "09:45", "Bled all the radiators this morning.")
    plan.say(5, "21:15", "Topped the boiler up to 1.5 bar.")
    plan.say(7, "18:50", "Burnt the fish fingers under the grill.")
    plan.say(8, "08:05", "Got a second monitor for the office, 27 inches.")
    plan.say(8, "08:25", "Taped over the trickle vent in the study to stop the draught.")
    plan.say(9, "19:20", "Changed the burglar alarm's code. The cleaner only knows the old one.")
    plan.say(11, "13:30", "Jet-washed the wall where the outdoor thermometer hangs.")
    plan.say(11, "17:15", "Moved the sofa in front of the radiator.")
    plan.say(12, "10:15", "Moved the sofa back to where it was.")
    plan.say(12, "15:25", "Put 12 tubs of stew in the freezer, still warm.")
    plan.say(13, "08:50", "Turned the radiator valve in the bedroom up to 5.")


def _questions(plan: Plan) -> None:
    why = plan.why
    heater, back_door, window = "garage.heater", "back.door", "window"
    draught, door = (rf"{s}.{{0,50}}open\b|open.{{0,20}}{s}" for s in (window, back_door))
    bled = r"\bblee?d"
    pressure = rf"pressure|\bbar\b|{bled}"
    why(1, "18:50", "Why is the bathroom so damp this evening?", "laundry|washing", heater, window)
    why(2, "17:05", "Why is it so cold in the bedroom?", draught, "mattress", "laundry", back_door)
    ajar = r"freezer.door|door.{0,30}\b(open|ajar)"
    why(4, "07:40", "Why did the ice cream go soft last night?", ajar, "calendar", back_door)
    fan = r"extractor|isolator|\bfan\b.{0,30}\b(off|not)\b"
    why(4, "10:30", "Why is the bathroom mirror still steamed up?", fan, "laundry", window)
    why(5, "12:10", "Why has the boiler pressure dropped?", bled, "mirror", heater)
    why(5, "18:30", "Why is the lounge so chilly today?", pressure, "mirror", heater)
    why(7, "01:30", "Why are we drawing so much power at this time of night?", "heater", "freez")
    why(7, "09:15", "Why did we use so much electricity yesterday?", "heater", window, "boiler")
    why(7, "16:45", "Why won't the living room warm up?", door, window, "mirror", bled)
    why(7, "21:00", "Why did the smoke alarm go off?", "burn|grill|fish", "battery", back_door)
    why(8, "08:15", "Why did the freezer warm up overnight?", None, ajar, "calendar", "grill")
    why(8, "15:40", "Why is the study so stuffy?", r"trickle|\bvent\b|taped", "monitor", "freezer")
    why(9, "21:10", "Why does the smoke detector keep chirping?", "battery", "grill|fish", "code")
    why(10, "07:20", "Why was the baby's room freezing?", draught, "mattress", "front.door")
    why(10, "18:20", "Why did the burglar alarm go off today?", "cleaner|code", window, "battery")
    why(11, "19:30", "Why is there no reading for outside?", "jet|washed", "sofa", "battery")
    why(11, "22:15", "How come the living room is cold tonight?", "sofa", "jet", window, back_door)
    why(12, "08:30", "Why did the bedroom get so cold in the night?", None, window, "sofa", "jet")
    why(12, "19:00", "What's making the freezer so warm?", "stew|tubs", ajar, "sofa", "calendar")
    why(13, "16:20", "Why is the bedroom boiling hot?", "valve", "stew", heater, "mattress")
