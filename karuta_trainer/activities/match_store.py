"""Starting and resuming stored matches."""

from datetime import datetime
from functools import partial

from karuta_trainer.activities.advisor import Advisor
from karuta_trainer.activities.match_options import MatchOptions
from karuta_trainer.activities.match_session import MatchSession
from karuta_trainer.opponents.levels import LEVELS
from karuta_trainer.opponents.player import Opponent
from karuta_trainer.rules.board import Side
from karuta_trainer.rules.match import Match
from karuta_trainer.sound.reader import Reader
from karuta_trainer.storage.matches import Matches


def store_new_match(matches: Matches, match: Match, options: MatchOptions) -> int:
    return matches.create(match, options.to_data(), datetime.now().astimezone())


def open_session(
    matches: Matches,
    match_id: int,
    match: Match,
    options: MatchOptions,
    reader: Reader,
    advisor: Advisor,
) -> MatchSession:
    """Play on from `match`, the stored state of `match_id`, storing every event from here."""
    skill = LEVELS[options.opponent].scaled(options.speed)
    sides = tuple(Side) if options.watch else (Side.B,)
    computers = {side: Opponent(match.poems, skill, side, match.deal.seed) for side in sides}
    save = partial(matches.append, match_id)
    return MatchSession(match, options, reader, computers, advisor, save, resumed=bool(match.log))
