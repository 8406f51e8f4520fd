"""Answers the decisions that chance alone would play badly. It aims to be lively, not strong."""

from collections.abc import Sequence
from random import Random

from fanion.boards.squares import distance
from fanion.engine import Answer, Decision, SeatId
from fanion.engine.battles.reports import Complete, Confirm, Report, with_annex
from fanion.rulesets.amjh.rules import armies, ledger, logistics_prices, orders
from fanion.rulesets.amjh.rules.battles import combat_ratio, damage, results
from fanion.rulesets.amjh.rules.logistics import Spend
from fanion.rulesets.amjh.rules.muster import Muster
from fanion.rulesets.amjh.rules.reorganisation import Reorganise
from fanion.rulesets.amjh.settings import Settings
from fanion.rulesets.amjh.state import Army, Engagement, View

# Names that read the same in both languages.
_GROUPS = ["Alpha", "Bravo", "Delta", "Kilo", "Sierra", "Tango"]
_MODELS = ["Lynx", "Bison", "Condor", "Mistral", "Scorpion", "Colosse"]


def bot(view: View, decision: Decision, rng: Random) -> Answer | None:
    match decision:
        case Muster():
            return _muster(view.settings, rng)
        case orders.SealedMoves() | orders.OpenMoves():
            return _orders(view, decision.seat, rng)
        case Report(fight=Engagement() as battle, player=str() as player) if rng.random() < 0.9:
            return _scores(view, battle, rng) | with_annex(_damage(view, battle, SeatId(player), rng))
        case (
            Confirm(fight=Engagement() as battle, player=str() as player)
            | Complete(fight=Engagement() as battle, player=str() as player)
        ) if rng.random() < 0.9:
            return with_annex(_damage(view, battle, SeatId(player), rng))
        case Spend():
            return _basket(view, decision.seat, rng)
        case Reorganise() if rng.random() < 0.7:
            return {}
    return None


def _muster(settings: Settings, rng: Random) -> Answer:
    first = settings.starting_tv
    if settings.most_armies > 1:
        steps = settings.starting_tv // settings.tv_step
        first = rng.randint((steps + 1) // 2, steps) * settings.tv_step
    sizes = [size for size in (first, settings.starting_tv - first) if size]
    return muster(settings, sizes, settings.levels, rng)


def muster(settings: Settings, sizes: list[int], levels: Sequence[int], rng: Random) -> Answer:
    answer, names = {}, iter(rng.sample(_GROUPS, len(_GROUPS)))
    for number, size in enumerate(sizes, 1):
        count = min(3, max(1, size // 375)) if rng.random() < 0.85 else 0
        groups = [_group(settings, next(names), size // count, rng) for _ in range(count)]
        answer[f"army{number}"] = {"size": str(size), "pl": str(rng.choice(levels)), "groups": groups}
    return answer


def _group(settings: Settings, name: str, tv: int, rng: Random) -> Answer:
    leader, trooper = rng.sample(_MODELS, 2)
    share = max(1, tv // 22 // 5 * 5 or tv // 22)  # The group has 22 shares, each a multiple of 5 TV if it can be.
    profile = str(rng.randrange(min(3, len(settings.profiles))))
    rows = [{"name": leader, "tv": 7 * share, "profile": profile}, {"name": trooper, "tv": 5 * share, "count": 3}]
    return {"name": name, "models": rows}


def _orders(view: View, seat: SeatId, rng: Random) -> Answer:
    """Returns moves in which each army usually heads for an enemy."""
    world, left, answer = view.world, orders.allowance(view, seat), {}
    enemies = [m.place for m in world.markers.values() if m.place and not view.allied(seat, m.owner)]
    for number, start in rng.sample(list(world.mobile(seat).items()), len(world.mobile(seat))):
        goal = rng.choice(enemies if enemies and rng.random() < 0.75 else list(world.board.terrain))
        reach = orders.reach(view, start, rng.choice([left, min(left, 1)]))
        shuffled = rng.sample(list(reach), len(reach))
        end = min(shuffled, key=lambda place: distance(place, goal))
        answer[f"army{number}"] = end
        left -= reach[end]
    return answer


def _scores(view: View, battle: Engagement, rng: Random) -> Answer:
    known = combat_ratio.seen(view, battle)
    most = [view.settings.usual_op[pl - 1] for pl in known.pl] if known else [1, 1]
    return {side: {"vp": rng.randint(0, op)} for side, op in zip(results.SIDES, most, strict=True)}


def _damage(view: View, battle: Engagement, seat: SeatId, rng: Random) -> Answer:
    if battle.report and battle.report["outcome"] != "played":
        return {}
    annex: Answer = {}
    for marker in battle.armies_of(seat):
        army = armies.known(view, marker)
        if army.unlisted:
            annex[marker.id] = rng.randint(0, min(army.unlisted, 150))
        for group in army.groups:
            hit = [model for model in group.models if model.alive and rng.random() < 0.3]
            if hit:
                annex[group.id] = {model.id: str(rng.randint(model.damage, len(model.boxes) + 1)) for model in hit}
    return annex


def _basket(view: View, seat: SeatId, rng: Random) -> Answer:
    """Returns a logistics basket that may buy one extra, and then repairs what it can."""
    settings, own, left = view.settings, list(armies.free(view, seat).values()), ledger.stock(view, seat)
    sites = [
        place for place in view.world.positions(seat).values() if not logistics_prices.why_no_base(view, seat, place)
    ]
    treats: list[tuple[Answer, int]] = [({}, 0)] * 2
    treats += [({"bases": [place]}, logistics_prices.base_item(view, seat, place).price) for place in sites]
    treats += [
        ({"intelligence": [m.id]}, settings.intelligence_price) for m in logistics_prices.within_sight(view, seat)
    ]
    treats += [({"moves": 1}, settings.movement_price)] if view.world.turn < settings.turns else []
    treat, price = rng.choice([each for each in treats if each[1] <= left])
    return treat | repairs(settings, own, left - price)[0]


def repairs(settings: Settings, own: list[Army], left: int) -> tuple[Answer, int]:
    """Returns the repairs that `left` PR pay for, dead models first, and the PR that remain."""
    bill = sum(damage.price_of_everything(settings, army) for army in own)
    if 0 < bill <= left:
        return {"repairs": "all"}, left - bill
    mended = {}
    for model in sorted((m for army in own for m in army.models if m.damage), key=lambda model: model.alive):
        if (price := damage.repair_price(settings, model)) <= left:
            mended[model.id], left = "0", left - price
    return {"repairs": "some", "damage": mended} if mended else {}, left
