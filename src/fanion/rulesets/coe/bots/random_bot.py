"""Answers the decisions that chance alone would play badly."""

from collections import Counter
from random import Random

from fanion.engine import Answer, Decision
from fanion.rulesets.coe.rules import claims, losses, turns, verdict
from fanion.rulesets.coe.rules.play import arrivals
from fanion.rulesets.coe.rules.set_up import armies, hidden_troops, terrain
from fanion.rulesets.coe.state import SEATS, Harm, Kind, Order, View

_ARMIES = ("Ilmessa", "Orsavek")
_UNITS = [
    ("Hoplites", 240, 24, Kind.INFANTRY, Order.CLOSE, 8),
    ("Phalangites", 280, 32, Kind.INFANTRY, Order.CLOSE, 7),
    ("Thureophoroi", 150, 16, Kind.INFANTRY, Order.OPEN, 7),
    ("Peltastai", 125, 12, Kind.INFANTRY, Order.OPEN, 7),
    ("Sphendonetai", 70, 10, Kind.INFANTRY, Order.SKIRMISH, 6),
    ("Prodromoi", 135, 8, Kind.LIGHT_CAVALRY, Order.SKIRMISH, 7),
    ("Kataphraktoi", 310, 8, Kind.SHOCK_CAVALRY, Order.CLOSE, 8),
    ("Essedarii", 160, 4, Kind.LIGHT_CHARIOT, Order.OPEN, 7),
    ("Bombarda", 90, 3, Kind.ARTILLERY, Order.CLOSE, 6),
    ("Ribaudequin", 75, 3, Kind.ARTILLERY, Order.CLOSE, 6),
]


def bot(view: View, decision: Decision, rng: Random) -> Answer | None:
    match decision:
        case armies.Muster():
            return _army(SEATS.index(decision.actors[0]), rng)
        case terrain.PickTerrain():
            name = view.world.climate or rng.choice(list(view.settings.climates))
            climate = view.settings.climates[name]
            kinds = [kind for kind in (climate.compulsory, *climate.others) if not view.settings.pieces[kind].linear]
            if view.world.climate:
                picks = rng.choices(kinds, k=view.settings.table_pieces - len(view.world.pieces))
            else:
                picks = [*rng.choices(kinds, k=min(2, view.settings.holders_pieces - 1)), climate.compulsory]
            return {"climate": name, "pieces": dict(Counter(picks))}
        case losses.ConfirmLosses():
            return {"right": True}
        case hidden_troops.HoldBack():
            return _tokens(view, decision, rng)
        case losses.Losses() if standing := [key for key, troop in view.world.troops.items() if troop.on_table]:
            key = rng.choice(standing)
            troop = view.world.troops[key]
            halved = troop.harm is Harm.NONE and troop.models > 2 and rng.random() < 0.6
            breaks = troop.is_unit and troop.harm is not Harm.BROKEN and rng.random() < 0.3
            return {troop.seat: {key: (Harm.HALVED if halved else Harm.BROKEN if breaks else Harm.GONE).value}}
    return None


def eagerness(view: View, decision: Decision) -> float | None:
    """Returns how likely a bot is to answer, so that a turn lasts long enough for things to happen in it."""
    match decision:
        case turns.EndTurn():
            return 0.25
        case arrivals.CallIn() if all(option.barred for option in decision.options(view)):
            return 0.0
        case verdict.Concede():
            return 0.0
        case losses.Losses():
            return 0.3
        case claims.MakeClaim():
            return 0.05
    return 0.25 if decision.shelf == "table" else None


def _army(side: int, rng: Random) -> Answer:
    names = ("name", "points", "models", "kind", "order", "dl")
    units = [dict(zip(names, unit, strict=True)) for unit in _UNITS if rng.random() < 0.75 or unit is _UNITS[0]]
    for unit in units:
        unit |= {"drilled": rng.random() < 0.3, "gun": "organ" if unit["name"] == _UNITS[-1][0] else "cannon"}
    return {
        "name": _ARMIES[side],
        "sv": rng.randint(1, 3),
        "general": {"name": ("Kallias", "Orodes")[side], "points": 150, "bonus": 2},
        "commanders": [{"name": ("Philon", "Mithrenes")[side], "points": 75, "bonus": 1}],
        "units": units,
    }


def _tokens(view: View, decision: Decision, rng: Random) -> Answer:
    troops = view.world.troops_of(decision.actors[0])
    hiders = [key for key, troop in troops.items() if hidden_troops.may_hide(troop)]
    able = [key for key, troop in troops.items() if hidden_troops.may_march(troop)]
    marchers = rng.sample(able, min(2, len(able)))
    if hiders and hidden_troops.hiding_places(view, decision.actors[0]) and rng.random() < 0.5:
        return {"held": list(dict.fromkeys([hiders[0], *marchers[:1]])), "ambush": True, "hidden": hiders[0]}
    held = [*marchers, [key for key, troop in troops.items() if not troop.is_unit][-1]]
    flank = rng.choice(["none", "left", "right"])
    return {"held": held, "flank": flank} | ({} if flank == "none" else {"marchers": marchers})
