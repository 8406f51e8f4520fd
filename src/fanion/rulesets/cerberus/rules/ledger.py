"""The camps' PC (CER-18), the players' PVP (CER-21), and who wins by them (CER-22)."""

from collections.abc import Collection

from fanion.engine import REFEREES, SeatId, Sum, seat_only
from fanion.engine.parts.ledgers import Terms, total_of
from fanion.engine.parts.ranking import first_placed, ranks_by
from fanion.engine.parts.teams import active_members
from fanion.rulesets.cerberus.state import CAMPS, Phase, Turn, View, planet_of


def map_terms(view: View, held: Collection[str]) -> Terms:
    """Returns the PC that a camp earns for these hexes. Each planet counts apart from the others."""
    planets, sites, on = view.world.planets, view.world.sites, list(map(planet_of, held))
    return [
        ("term.hexes", view.settings.hex_pc * len(held)),
        ("term.planets", sum(planets[name].level for name in set(on) if on.count(name) >= planets[name].majority)),
        ("term.sites", sum(sites[place].pc for place in held if place in sites)),
    ]


def map_points(view: View, held: Collection[str]) -> int:
    return total_of(map_terms(view, held))


def terms_now(view: View, camp: str) -> Terms:
    """Returns the PC that a tally would give a camp or, once the campaign is over, what the last one gave."""
    score = view.world.scores[camp]
    if view.world.phase is Phase.ENDED:
        return score.terms
    hexes, *others = map_terms(view, view.world.held(camp))
    banked = [("term.banked", score.pc)] if view.settings.banked else []
    extra = [("term.rulings", score.extra)] if score.extra else []
    return [*banked, hexes, ("term.majors", view.settings.major_pc * score.majors), *others, *extra]


def pc_now(view: View, camp: str) -> int:
    return total_of(terms_now(view, camp))


def tally_camps(turn: Turn) -> None:
    for camp in CAMPS:
        score, terms = turn.world.scores[camp], terms_now(turn, camp)
        fresh = terms[1:] if turn.settings.banked else [("term.previous", -score.pc), *terms]
        score.pc, score.terms = total_of(terms), terms
        score.history.append(score.pc)
        if turn.settings.banked:
            score.majors = 0
        sums = [Sum(camp, "pc", [(term, amount) for term, amount in fresh if amount], score.pc)]
        turn.tell("tally.camp", "CER-18", sums=sums, who=camp, n=score.pc)


def tally(turn: Turn) -> None:
    tally_camps(turn)
    turn.reveal(REFEREES).unpublished.clear()
    for seat, player in turn.world.players.items():
        if earned := turn.reveal(seat_only(seat)).unpublished.pop(seat, 0):
            player.pvp += earned
            sums = [Sum(seat, "pvp", [("term.this_turn", earned)], player.pvp)]
            turn.tell("tally.player", "CER-21", sums=sums, who=seat, n=player.pvp)


def earn(turn: Turn, seat: SeatId, pvp: int, topic: str | None = None) -> None:
    """Gives a player PVP. They and the referees are told at once, and everyone else at the tally."""
    for audience in (seat_only(seat), REFEREES):
        unpublished = turn.drawers[audience].unpublished
        unpublished[seat] = unpublished.get(seat, 0) + pvp
        turn.tell("pvp.earned", "CER-21", audience=audience, topic=topic, who=seat, n=pvp)
    turn.reveal(seat_only(seat), to=REFEREES)


def unpublished(view: View, seat: SeatId) -> int:
    return next((drawer.unpublished[seat] for drawer in view.drawers.values() if seat in drawer.unpublished), 0)


def ranks(view: View) -> dict[str, int]:
    marks = {camp: (pc_now(view, camp), len(view.world.held(camp))) for camp in CAMPS}
    return ranks_by(marks)


def grand_victors(view: View) -> list[SeatId]:
    """Lists the players with the most PVP in each winning camp, among those who have not left."""
    victors: list[SeatId] = []
    for camp in first_placed(ranks(view)):
        pvp = {seat: view.world.players[seat].pvp for seat in active_members(view, camp)}
        victors += first_placed(ranks_by(pvp))
    return victors


def balances(view: View) -> dict[tuple[str, str], int]:
    camps = {(camp, "pc"): score.pc for camp, score in view.world.scores.items()}
    return camps | {(seat, "pvp"): player.pvp for seat, player in view.world.players.items()}
