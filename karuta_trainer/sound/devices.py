"""Finds and opens output devices. Whatever goes wrong, the caller gets a working speaker."""

from typing import Any

from karuta_trainer.reasons import KarutaError, Reason
from karuta_trainer.sound import portaudio
from karuta_trainer.sound.speaker import SilentSpeaker, Speaker


def output_devices() -> list[str]:
    """Devices plugged in since a stream was opened appear once every stream is closed."""
    try:
        return list(portaudio.ask(_outputs))
    except KarutaError:
        return []


def open_speaker(
    device: str | None = None, volume: float = 1, delay: float = 0
) -> tuple[Speaker, Reason | None]:
    """The named device, or the system's own choice; failing that a silent speaker, and why."""
    from karuta_trainer.sound.device_speaker import DeviceSpeaker  # It loads numpy.

    try:
        return DeviceSpeaker(lambda sd: _find(sd, device), volume, delay), None
    except KarutaError as error:
        return SilentSpeaker(volume=volume), error.reason


def _outputs(sounddevice: Any) -> dict[str, dict[str, Any]]:
    """By name. Windows lists a device once for each of its interfaces: the default one wins."""
    devices = [device for device in sounddevice.query_devices() if device["max_output_channels"]]
    usual = [device for device in devices if device["hostapi"] == sounddevice.default.hostapi]
    return {device["name"]: device for device in usual or devices}


def _find(sounddevice: Any, name: str | None) -> dict[str, Any]:
    outputs = _outputs(sounddevice)
    if not outputs:
        raise KarutaError("sound.no_device")
    if name:
        if name not in outputs:
            raise KarutaError("sound.device_gone", name=name, known=", ".join(outputs))
        return outputs[name]
    default = sounddevice.default.device["output"]
    return min(outputs.values(), key=lambda device: device["index"] != default)
