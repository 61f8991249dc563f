"""A running event. Every change is stored before it is shown, and can be undone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from random import Random

from karuta_trainer.club.event import Deck, Entrant, Event, Options
from karuta_trainer.club.players import Player, tidied
from karuta_trainer.club.rounds import begun, with_next_round
from karuta_trainer.club.shared_cards import SharedCards, draw_shared, ghosts_to_leave_out
from karuta_trainer.reasons import KarutaError
from karuta_trainer.rules.poems import Poems
from karuta_trainer.storage.club import ClubStore


def individuals(players: Sequence[Player]) -> list[Entrant]:
    return [Entrant((player.id,), player.club) for player in players]


class EventSession:
    def __init__(self, store: ClubStore, poems: Poems, event: Event) -> None:
        self.store, self._poems, self.event = store, poems, event
        self._earlier: list[Event] = []
        self._lots = Random(f"{event.seed} {len(event.rounds)}")

    @classmethod
    def begin(
        cls,
        store: ClubStore,
        poems: Poems,
        title: str,
        day: date,
        options: Options,
        entrants: Sequence[Entrant],
        seed: int,
    ) -> "EventSession":
        entered = {player for entrant in entrants for player in entrant.squad}
        grades = {player.id: player.grade for player in store.players() if player.id in entered}
        event = Event(tidied(title), day, options, seed, tuple(entrants), grades)
        session = cls(store, poems, begun(event, store.events()))
        session.event = store.save_event(session._with_decks(session.event))
        return session

    @property
    def past(self) -> list[Event]:
        """The events before this one."""
        return [e for e in self.store.events() if (e.day, e.id) < (self.event.day, self.event.id)]

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def change(self, event: Event) -> None:
        if event != self.event:
            stored = self.store.save_event(event, over=self.event)
            self._earlier.append(self.event)
            self.event = stored

    def reload(self) -> None:
        """Take up what the judge's console has stored meanwhile."""
        stored = next((e for e in self.store.events() if e.id == self.event.id), self.event)
        if stored != self.event:
            self._earlier.append(self.event)
            self.event = stored

    def undo(self) -> None:
        self.event = self.store.save_event(self._earlier[-1], over=self.event)
        self._earlier.pop()

    def draw_next(self) -> None:
        self.change(self._with_decks(with_next_round(self.event, self.past, self._lots)))

    def set_attendance(self, present: Sequence[Player]) -> None:
        """For the next round drawn, and for the last one too if none of its results is in."""
        event, here = self.event, {player.id for player in present}
        if len(here) < 2:
            raise KarutaError("club.too_few")
        late = [player for player in present if player.id not in event.grades]
        entrants = [replace(each, present=each.squad[0] in here) for each in event.entrants]
        event = replace(
            event,
            entrants=(*entrants, *individuals(late)),
            grades={**event.grades, **{player.id: player.grade for player in late}},
        )
        if not any(game.result for tie in event.rounds[-1] for game in tie.games):
            event = with_next_round(replace(event, rounds=event.rounds[:-1]), self.past, self._lots)
        self.change(event)

    def set_cards(self, rules: Mapping[int, SharedCards | None], count: int, close: bool) -> None:
        """Name the fifty of some rounds, leaving out `count` ghosts from each."""
        event = replace(self.event, options=replace(self.event.options, keep_close=close))
        decks = dict(event.decks)
        for number, shared in rules.items():
            old = decks.get(number, Deck())
            unchanged = (old.shared, len(old.left_out)) == (shared, count)
            if not unchanged or close != self.event.options.keep_close:
                decks[number] = self._deck(shared, count, close)
        self.change(replace(event, decks=decks))

    def _with_decks(self, event: Event) -> Event:
        options, decks = event.options, dict(event.decks)
        for number in range(len(event.rounds)):
            if number not in decks:
                shared = draw_shared(options.scheme, self._lots) if options.scheme else None
                decks[number] = self._deck(shared, options.left_out, options.keep_close)
        return replace(event, decks=decks)

    def _deck(self, shared: SharedCards | None, count: int, close: bool) -> Deck:
        if shared is None:
            return Deck()
        return Deck(
            shared, ghosts_to_leave_out(self._poems, shared.cards, count, close, self._lots)
        )
