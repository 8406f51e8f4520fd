"""The page of a camp, with its PC term by term, and the page of a player and their Grand Warlord."""

from fanion.engine import Line, Message, Panel, SeatId, say, verbatim
from fanion.engine.parts.ledgers import Terms
from fanion.engine.parts.names import named
from fanion.rulesets.cerberus.rules import ledger, warlords
from fanion.rulesets.cerberus.state import CAMPS, Approval, Phase, View, Warlord
from fanion.rulesets.cerberus.text.journal import PHRASES
from fanion.rulesets.cerberus.text.terms import DISTINCTIONS, TIES, in_pc


def roster(view: View, holder: SeatId) -> list[Panel]:
    if holder in CAMPS:
        return _camp(view, holder)
    army = view.world.players[holder].army
    return _player(view, holder) + ([army.panel(say("Usual list"))] if army else [])


def bonuses(view: View, camp: str) -> list[Line]:
    """CER-5: returns a line for the bonus of each objective that a camp holds, since they add up."""
    held = [(place, site) for place, site in view.world.sites.items() if view.world.flags.get(place) == camp]
    return [
        Line(say("{name}, {place:place}: {bonus}", name=site.name, place=place, bonus=site.bonus))
        for place, site in held
    ]


def distinction(warlord: Warlord) -> Line:
    states = {
        Approval.ASKED: say("An existing special character, not yet approved."),
        Approval.GIVEN: say("An existing special character, approved by the organiser."),
        Approval.REFUSED: say("An existing special character, whom the organiser refused."),
    }
    own = say("{kind}: {detail}", kind=DISTINCTIONS[warlord.distinction], detail=warlord.detail)
    return Line(states[warlord.approval] if warlord.approval else own, rule="CER-2")


def _terms(terms: Terms) -> list[Line]:
    return [Line(say("For {term}", term=PHRASES[term]), in_pc(amount)) for term, amount in terms]


def _role(view: View, seat: SeatId) -> Message | None:
    holder = view.seats[seat]
    return say("Has left") if holder.retired else say("Warmaster") if holder.leads else None


def _camp(view: View, camp: str) -> list[Panel]:
    world, score, panels = view.world, view.world.scores[camp], []
    if world.phase is not Phase.ENDED:
        panels.append(
            Panel(say("If tallied now"), _terms(ledger.terms_now(view, camp)), figure=in_pc(ledger.pc_now(view, camp)))
        )
    if score.history:
        title = say("The tally of turn {n}", n=len(score.history))
        panels.append(Panel(title, _terms(score.terms), figure=in_pc(score.pc), ledger=(camp, "pc")))
    planets = [
        Line(
            say("{planet:place}: {n} of the {needed} needed", planet=name, n=held, needed=planet.majority),
            in_pc(planet.level if held >= planet.majority else 0),
        )
        for name, planet in world.planets.items()
        if (held := len(world.held(camp, name)))
    ]
    sites = [
        Line(say("{name}, {place:place}: {bonus}", name=site.name, place=place, bonus=site.bonus), in_pc(site.pc))
        for place, site in world.sites.items()
        if world.flags.get(place) == camp
    ]
    members = [Line(named(seat), _role(view, seat)) for seat in view.members(camp)]
    blocks = ((say("Planets"), planets), (say("Strategic objectives"), sites), (say("Players"), members))
    return panels + [Panel(title, lines) for title, lines in blocks if lines]


def _player(view: View, seat: SeatId) -> list[Panel]:
    player, camp = view.world.players[seat], view.team_of(seat)
    role = Line(named(camp), _role(view, seat))
    if not (warlord := player.warlord):
        return [Panel(say("No Grand Warlord yet"), [role], portrait=seat)]
    lines = [role, Line(say("Main faction"), verbatim(warlord.faction))]
    lines += [Line(TIES[tie], verbatim(faction)) for faction, tie in warlord.secondaries]
    lines += [distinction(warlord), Line(say("Trait: {trait}", trait=warlords.trait(view, seat)), rule="CER-24")]
    record = [Line(say("Battles played"), verbatim(player.battles)), Line(say("Victories"), verbatim(player.wins))]
    if earned := ledger.unpublished(view, seat):
        record.append(Line(say("PVP that the next tally will publish"), verbatim(earned), "CER-21"))
    title = say("A secret objective")
    if ambition := warlords.ambition_seen(view, seat):
        title = verbatim(ambition.name) if player.ambition else say("{name}, in secret", name=ambition.name)
        record.insert(0, Line(verbatim(ambition.scoring), rule="CER-20"))
    return [
        Panel(verbatim(warlord.name), lines, portrait=seat),
        Panel(title, record, figure=say("{n} PVP", n=player.pvp), ledger=(seat, "pvp")),
    ]
