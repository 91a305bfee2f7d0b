"""Demo devices for Home Assistant, which note what is done to them."""

from collections.abc import Callable

from homeassistant.components import climate, cover, fan, light, lock, media_player, sensor, switch

from assist.home import Action, Device

UNITS = {"temperature": "°C", "humidity": "%"}


class Demo:
    """Its reading is its state, or for a thermostat its target."""

    _attr_should_poll = False
    readings: tuple[str, ...] = ("off", "on")
    entity_id: str
    async_write_ha_state: Callable[[], None]

    def __init__(self, device: Device, worked: list[Action]) -> None:
        self._attr_name = self._attr_unique_id = device.name
        self._attr_device_class = device.device_class or None
        self._worked = worked
        self.reading = self.readings[0]

    def set_by_hand(self, reading: str) -> None:
        self.reading = reading
        self.async_write_ha_state()

    def _work(self, verb: str, reading: str | None = None, value: float | None = None) -> None:
        self._worked.append(Action(verb, self._attr_name, "" if value is None else f"{value:g}"))
        self.set_by_hand(reading or self.reading)


class OnOff(Demo):
    @property
    def is_on(self) -> bool:
        return self.reading == "on"

    async def async_turn_on(self, *_: object, **options: int) -> None:
        self._work("on", "on")

    async def async_turn_off(self, **_: object) -> None:
        self._work("off", "off")


class Switch(OnOff, switch.SwitchEntity):
    pass


class Fan(OnOff, fan.FanEntity):
    _attr_supported_features = fan.FanEntityFeature.TURN_ON | fan.FanEntityFeature.TURN_OFF


class Light(OnOff, light.LightEntity):
    _attr_color_mode = light.ColorMode.BRIGHTNESS
    _attr_supported_color_modes = frozenset([light.ColorMode.BRIGHTNESS])
    _attr_brightness = 255

    async def async_turn_on(self, *_: object, **options: int) -> None:
        if (brightness := options.get("brightness")) is None:
            self._work("on", "on")
        else:
            self._attr_brightness = brightness
            self._work("brightness", "on", round(brightness / 2.55))


class Cover(Demo, cover.CoverEntity):
    _attr_supported_features = cover.CoverEntityFeature.OPEN | cover.CoverEntityFeature.CLOSE
    readings = ("closed", "open")

    @property
    def is_closed(self) -> bool:
        return self.reading == "closed"

    async def async_open_cover(self, **_: object) -> None:
        self._work("open", "open")

    async def async_close_cover(self, **_: object) -> None:
        self._work("close", "closed")


class Lock(Demo, lock.LockEntity):
    readings = ("locked", "unlocked")

    @property
    def is_locked(self) -> bool:
        return self.reading == "locked"

    async def async_lock(self, **_: object) -> None:
        self._work("lock", "locked")

    async def async_unlock(self, **_: object) -> None:
        self._work("unlock", "unlocked")


class Thermostat(Demo, climate.ClimateEntity):
    _attr_native_temperature_unit = "°C"
    _attr_native_current_temperature = 19.4
    _attr_hvac_mode = climate.HVACMode.HEAT
    _attr_hvac_modes = (climate.HVACMode.HEAT,)
    _attr_supported_features = climate.ClimateEntityFeature.TARGET_TEMPERATURE
    readings = ("20", "17", "18", "19", "21", "22")

    @property
    def native_target_temperature(self) -> float:
        return float(self.reading)

    async def async_set_temperature(self, temperature: float, **_: object) -> None:
        self._work("temperature", f"{temperature:g}", temperature)


class Player(Demo, media_player.MediaPlayerEntity):
    _features = media_player.MediaPlayerEntityFeature
    _attr_supported_features = (
        _features.TURN_ON
        | _features.TURN_OFF
        | _features.PLAY
        | _features.PAUSE
        | _features.NEXT_TRACK
        | _features.VOLUME_SET
    )
    _attr_volume_level = 0.3
    readings = ("off", "playing")

    @property
    def state(self) -> str:
        return self.reading

    async def async_turn_on(self) -> None:
        self._work("on", "playing")

    async def async_turn_off(self) -> None:
        self._work("off", "off")

    async def async_media_play(self) -> None:
        self._work("resume", "playing")

    async def async_media_pause(self) -> None:
        self._work("pause", "paused")

    async def async_media_next_track(self) -> None:
        self._work("next")

    async def async_set_volume_level(self, volume: float) -> None:
        self._attr_volume_level = volume
        self._work("volume", value=round(100 * volume))


class Sensor(Demo, sensor.SensorEntity):
    def __init__(self, device: Device, worked: list[Action]) -> None:
        tenths = range(120, 260) if device.device_class == "temperature" else range(350, 750, 10)
        self.readings = tuple(f"{tenth / 10:g}" for tenth in tenths)
        self._attr_native_unit_of_measurement = UNITS[device.device_class]
        super().__init__(device, worked)

    @property
    def native_value(self) -> float:
        return float(self.reading)


BY_DOMAIN: dict[str, type[Demo]] = {
    "light": Light,
    "switch": Switch,
    "fan": Fan,
    "cover": Cover,
    "lock": Lock,
    "climate": Thermostat,
    "media_player": Player,
    "sensor": Sensor,
}
