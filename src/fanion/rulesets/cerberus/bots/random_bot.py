"""Answers the decisions that chance alone would play badly. It aims to be lively, not strong."""

from random import Random

from fanion.engine import Answer, Choice, Decision, SeatId
from fanion.engine.battles.reports import Confirm, Report, with_annex
from fanion.engine.organiser.house_rules import ChangeSettings
from fanion.rulesets.cerberus.rules import flag_limits, turns
from fanion.rulesets.cerberus.rules.battles import challenges
from fanion.rulesets.cerberus.rules.battles.preparation import TakeUp
from fanion.rulesets.cerberus.rules.manoeuvre import Expand
from fanion.rulesets.cerberus.rules.orbital_landings import Land
from fanion.rulesets.cerberus.rules.placement import PlaceFlags
from fanion.rulesets.cerberus.rules.warlords import NameWarlord
from fanion.rulesets.cerberus.state import Challenge, View, World, planet_of

# Names that read the same in both languages.
_NAMES = ["Aurelian", "Morvane", "Ketch", "Sabriel", "Vauban", "Ishtar", "Orsolo", "Thessaly"]
_HOUSES = ["Kray", "Ombrand", "Valdrys", "Tollmar", "Sarn", "Quill"]
_FACTIONS = {
    "imperium": ["Castellans", "Garde Noire"],
    "ruin": ["Apostats", "Horde Grise"],
    "prophets": ["Augures", "Exarques"],
}


def bot(view: View, decision: Decision, rng: Random) -> Answer | None:
    match decision:
        case NameWarlord():
            return _warlord(view, decision.seat, rng)
        case PlaceFlags() | Expand():
            return _places(view, decision, decision.camp, {}, rng)
        case Land() if rng.random() < 0.6:
            return _places(view, decision, decision.camp, {"flags": rng.choice("012")}, rng)
        case challenges.IssueChallenge():
            return _challenge(view, decision.camp, rng)
        case TakeUp():
            return {"points": rng.choice([1000, 1500, 2000])}
        case Report(fight=Challenge() as battle):
            attacking = battle.plays_for(view.viewer.seat) in battle.attackers
            scores = sorted((rng.randint(0, 12), rng.randint(2, 9)), reverse=attacking)
            own = with_annex({"pvp": rng.randint(1, 3)}) if scores[0] != scores[1] else {}
            return dict(zip(("attackers", "defenders"), scores, strict=True)) | own
        case Confirm() if rng.random() < 0.9:
            return {}
        case ChangeSettings():
            return {rng.choice(["landing_flags", "hex_pc", "major_over", "battle_days"]): rng.randint(1, 5)}
        case turns.EndCombat():
            return {"short": bool(turns.idle_camps(view))}
    return None


def _warlord(view: View, seat: SeatId, rng: Random) -> Answer:
    if view.world.players[seat].warlord:
        return {}
    return {
        "name": f"{rng.choice(_NAMES)} {rng.choice(_HOUSES)}",
        "faction": rng.choice(_FACTIONS[view.team_of(seat)]),
        "distinction": rng.choice(["stat", "stat", "stat", "special"]),
        "detail": rng.choice(["+1 A", "+1 I"]),
        "ambition": str(rng.randrange(len(view.settings.ambitions))),
        "secret": rng.random() < 0.4,
    }


def _places(view: View, decision: Decision, camp: str, answer: Answer, rng: Random) -> Answer:
    """Fills in each empty place in turn, toward objectives and spread over a few planets."""
    world, read = view.world, dict[str, str | None]()
    for spec in decision.fields(view, read):
        assert isinstance(spec, Choice)
        offered = [option.value for option in spec.offered()]
        if offered and spec.name not in answer and spec.initial is None:
            planets = {planet_of(place) for place in answer.values()}
            appeal = [
                _appeal(world, place) * (20 if len(planets) > 1 and planet_of(place) in planets else 1)
                for place in offered
            ]
            answer[spec.name] = rng.choices(offered, appeal)[0]
        value = answer.get(spec.name, spec.initial)
        read[spec.name] = value if value in offered else None
    return answer


def _appeal(world: World, place: str) -> int:
    return (
        1
        + 20 * flag_limits.prize(world, place)
        + sum([flag_limits.prize(world, near) for near in world.neighbours(place)])
    )


def _challenge(view: View, camp: str, rng: Random) -> Answer:
    found = challenges.targets(view, camp)
    appeal = [
        (1 + 3 * flag_limits.prize(view.world, place)) * (8 if challenges.GROUND in how else 1)
        for place, how in found.items()
    ]
    return {"target": rng.choices(list(found), appeal)[0]}


def eagerness(view: View, decision: Decision) -> float | None:
    """Holds bots to one round of challenges a turn, and now and then two. They would otherwise never stop."""
    if decision.shelf == "war room":
        return 0.0
    if not isinstance(decision, challenges.IssueChallenge | challenges.Abstain):
        return None
    enough = view.world.round.number > (2 if view.world.turn % 3 == 0 else 1)
    return float(enough == isinstance(decision, challenges.Abstain))
