"""What screens are handed in place of the main window."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from karuta_trainer.reasons import Reason
from karuta_trainer.resources import load_poems
from karuta_trainer.storage.database import Store
from karuta_trainer.storage.matches import Matches
from karuta_trainer.storage.profiles import Profile, Profiles
from karuta_trainer.storage.settings import Settings
from karuta_trainer.text import language, word

if TYPE_CHECKING:
    from karuta_trainer.activities.voices.reading import RunReader
    from karuta_trainer.sound.speaker import Speaker


class Audio:
    """The one output stream, opened when first needed and then kept open.

    It follows this computer's settings `sound.device`, `sound.volume` and `sound.delays` (seconds
    by device name, "" being the system's choice). `problem` says why it is silent, if it is.
    """

    def __init__(self, settings: Settings, speaker: "Speaker | None" = None) -> None:
        self._settings, self._speaker = settings, speaker
        self.problem: Reason | None = None

    def speaker(self) -> "Speaker":
        """A device that was lost or missing is tried again."""
        if self._speaker is None or self._speaker.lost or self.problem is not None:
            from karuta_trainer.sound.devices import open_speaker

            self.close()
            device: str | None = self._settings.get("sound.device", None)
            delays: dict[str, float] = self._settings.get("sound.delays", {})
            volume = self._settings.get("sound.volume", 1.0)
            self._speaker, self.problem = open_speaker(device, volume, delays.get(device or "", 0))
        return self._speaker

    def set_volume(self, volume: float) -> None:
        self._settings.set("sound.volume", volume)
        if self._speaker is not None:
            self._speaker.volume = volume

    def close(self) -> None:
        """The next `speaker()` opens the device afresh, with the settings as they then are."""
        if self._speaker is not None:
            self._speaker.close()
        self._speaker = self.problem = None


class Services:
    """`settings` belong to this computer, and `preferences` to the current profile."""

    def __init__(
        self, store: Store, profile_name: str | None = None, speaker: "Speaker | None" = None
    ) -> None:
        self.poems = load_poems()
        self.store = store
        self.settings = Settings(store)
        self.profiles = Profiles(store)
        self.profile = self.profiles.named(profile_name)
        self.audio = Audio(self.settings, speaker)
        self.announce: Callable[[str], object] = lambda _notice: None

    @property
    def preferences(self) -> Settings:
        return Settings(self.store, self.profile.id)

    @property
    def matches(self) -> Matches:
        return Matches(self.store, self.profile.id)

    @property
    def romaji(self) -> bool:
        """Whether kana are shown with romaji."""
        return self.preferences.get("romaji", language() == "en")

    @property
    def captions(self) -> bool:
        """Whether the player asked to see the morae even when there is sound."""
        return self.preferences.get("sound.captions", False)

    def switch_profile(self, profile: Profile) -> None:
        self.profiles.choose(profile)
        self.profile = profile

    def reader(self, pace: str = "normal", voice: str | None = None) -> "RunReader":
        """A reader for one run, in the named voice or else the profile's, at the profile's tempo.

        What the player should know about the voice goes to `announce` when it first reads.
        """
        from karuta_trainer.activities.voices.reading import LAST_VOICE, TEMPO, VOICE, RunReader
        from karuta_trainer.sound.script import Pace
        from karuta_trainer.sound.voices import RANDOM, choose_voice

        preferences = self.preferences
        name = voice or preferences.get(VOICE, None)

        def remembered() -> bool:
            """Such a voice may have been deleted since. Any other unknown name is a mistake."""
            return not voice or any(m.options.get("voice") == voice for m in self.matches.history())

        chosen = choose_voice(
            name,
            self.store.home,
            tempo=preferences.get(TEMPO, 1.0),
            last=preferences.get(LAST_VOICE, None),
            forgive=remembered,
        )

        def begun() -> None:
            if name == RANDOM:
                preferences.set(LAST_VOICE, chosen.source)
            if chosen.notices:
                self.announce(" ".join(map(word, chosen.notices)))

        return RunReader(self.audio.speaker(), chosen.voice, self.poems, Pace(pace), begun)
