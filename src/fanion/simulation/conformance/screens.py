"""Lists everything that a viewer can be shown, as plain text to compare."""

from dataclasses import fields, is_dataclass
from functools import cache
from random import Random
from typing import Any

from fanion.engine import Game, Message, Refusal, Ruling, Viewer
from fanion.engine.basics.wording import Wording
from fanion.engine.organiser.power import Power
from fanion.engine.ruleset.serialising import dump_state
from fanion.simulation.random_answers import legal_answer

_PLAIN = frozenset({str, int, bool, type(None)})
_DESK_EVERY = 5
"""The desk has many forms, which change little from one entry to the next."""


def everything_shown(game: Game, viewer: Viewer, language: str = "en") -> dict[str, Any]:
    rules, view = game.ruleset, game.view(viewer)
    shown: dict[str, Any] = {
        "status": rules.status(view),
        "scene": rules.scene(view),
        "standings": rules.standings(view),
        "chart": rules.chart(view),
        "balances": rules.balances(view),
        "ladder": rules.ladder(view),
        "rosters": [rules.roster(view, s) for s in dict.fromkeys([*game.seats, *(r.seat for r in game.standings())])],
        "sheets": [rules.sheet(view, battle) for battle in rules.battles(view)],
        "waiting": [
            (decision.id, decision.actors, decision.due, decision.title(game.view()), decision.subject(game.view()))
            for decision in game.waiting()
        ],
    }
    play = rules.play
    papers = play.papers(view) if view.viewer.organiser else None
    shown["hall"] = (play.billboard(view), play.alerts(view, view.now), papers)
    shown["front"] = (play.front_page(view), play.wares(view))
    shown["table"] = [
        play.plan(view, None),
        *(part(view) for part in (play.progress, play.panels, play.secrets, play.reference)),
    ]
    for decision in game.decisions(viewer):
        if isinstance(decision, Power | Ruling) and game.state.public.entry % _DESK_EVERY:
            continue
        answer = legal_answer(game, viewer, decision, Random(0))
        preview = None if answer is None else game.preview(viewer, decision.id, answer)
        texts = (decision.title(view), decision.verb(view), decision.brief(view))
        shown[decision.id] = (decision.call, decision.due, texts, decision.form(view, answer or {}), preview)
    word = game.wording(language)
    state = dump_state(rules, view.public, view.drawers)
    return {"state": state} | {name: worded(part, word) for name, part in shown.items()}


def worded(value: Any, word: Wording) -> Any:
    if type(value) in _PLAIN:
        return value
    match value:
        case Message():
            return word(value)
        case Refusal():
            return word(value.message), value.rule
        case dict():
            return {key: worded(item, word) for key, item in value.items()}
        case list() | tuple():
            return [worded(item, word) for item in value]
    if is_dataclass(value):
        return {name: worded(getattr(value, name), word) for name in _field_names(value.__class__)}
    return None if callable(value) else value


@cache
def _field_names(kind: Any) -> list[str]:
    return [field.name for field in fields(kind)]
