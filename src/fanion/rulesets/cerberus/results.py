"""A battle's result: the winner's report (CER-21), major victories (CER-19), and the organiser's award (CER-17)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from fanion.engine import (
    ORGANISER,
    Annex,
    Answer,
    BattleRules,
    Call,
    Choice,
    Decision,
    Field,
    Line,
    Message,
    Number,
    Option,
    Preview,
    Refusal,
    SeatId,
    Stage,
    Text,
    say,
    verbatim,
)
from fanion.rulesets.cerberus import aftermath, books, stakes, veil, warlords
from fanion.rulesets.cerberus.settings import Settings
from fanion.rulesets.cerberus.state import NEUTRAL, Challenge, Turn, View
from fanion.rulesets.cerberus.terms import holder_option, named

_ROLES = ("attackers", "defenders")
_NOBODY = "nobody"
_MOST_VP, _MOST_PVP = 9999, 99


def is_major(settings: Settings, won: int, lost: int, *, wipe_out: bool) -> bool:
    """CER-19: 9 to 3 is not; 10 to 3 is; so is 1 to 0."""
    return wipe_out or won > settings.major_over * lost


def victor(battle: Challenge, report: Answer) -> str | None:
    """An army that is wiped out loses, whatever the VP."""
    if report["wiped_out"] in _ROLES:
        return battle.enemy if report["wiped_out"] == "attackers" else battle.camp
    attack, defence = (report[role] or 0 for role in _ROLES)
    return None if attack == defence else battle.camp if attack > defence else battle.enemy


def _major(settings: Settings, battle: Challenge, report: Answer) -> bool:
    low, high = sorted(report[role] for role in _ROLES)
    return victor(battle, report) not in (None, NEUTRAL) and is_major(
        settings, high, low, wipe_out=report["wiped_out"] != _NOBODY
    )


def report_fields(view: View, battle: Challenge, answer: Answer) -> Iterator[Field]:
    options = [Option(_NOBODY, say("No"))]
    for role, side in zip(_ROLES, (battle.attackers, battle.defenders), strict=True):
        yield Number(role, say("VP of {who:seat}", who=side), 0, _MOST_VP, initial=0)
        own = view.viewer.seat in side and not view.viewer.organiser
        options.append(Option(role, say("{who:seat}", who=side), barred=_winner_reports() if own else None))
    yield Choice("wiped_out", say("Was a side wiped out?"), options, initial=_NOBODY)


def _winner_reports() -> Refusal:
    return Refusal(say("It is for the winner to report."), "CER-21")


def why_not_reporter(battle: Challenge, seat: SeatId | None, report: Answer) -> Refusal | None:
    winner = victor(battle, report)
    return _winner_reports() if winner and seat != ORGANISER and seat not in battle.players_of(winner) else None


def check(view: View, battle: Challenge, report: Answer) -> Preview:
    winner = victor(battle, report)
    score = [score_line(battle, report)]
    if winner is None:
        return Preview(say("A draw"), [*score, Line(say("No hex changes hands."), rule="CER-13")])
    lines = [*score, _consequence(view, battle, winner)]
    if _major(view.settings, battle, report):
        why = say("Major victory") if report["wiped_out"] == _NOBODY else say("Major victory, by wipe-out")
        lines.append(Line(why, stakes.signed(view.settings.major_pc), "CER-19"))
    return Preview(say("Victory for {who:seat}", who=battle.players_of(winner)), lines)


def _winner_first(battle: Challenge, report: Answer) -> list[int]:
    return [report[role] for role in _ROLES[:: -1 if victor(battle, report) == battle.enemy else 1]]


def score_line(battle: Challenge, report: Answer) -> Line:
    first, second = _winner_first(battle, report)
    return Line(say("VP"), say("{a} to {b}", a=first, b=second))


def _consequence(view: View, battle: Challenge, winner: str) -> Line:
    outcome = stakes.if_attacker_wins if winner == battle.camp else stakes.if_attacker_loses
    line = outcome(view, battle, winner)
    return replace(
        line, label=say("On the map: {what}", what=line.label), figure=None if winner == NEUTRAL else line.figure
    )


def _own_stakes(view: View, battle: Challenge) -> list[Line]:
    camp = battle.camp if view.viewer.seat in battle.attackers else battle.enemy
    return [] if camp == NEUTRAL else stakes.of_battle(view, battle, camp)


def _who_earns(battle: Challenge, report: Answer) -> list[SeatId]:
    winner = victor(battle, report)
    return battle.players_of(winner) if winner and winner != NEUTRAL else []


def _pvp_field(view: View, battle: Challenge, seat: SeatId, annex: Answer) -> Iterator[Field]:
    ambition = warlords.ambition_seen(view, seat)
    how = (
        say("{name}: {scoring}", name=ambition.name, scoring=ambition.scoring)
        if ambition
        else say("You have no personal objective yet.")
    )
    yield Number("pvp", say("PVP earned"), 0, _MOST_PVP if ambition else 0, initial=0, help=how)


def _pvp_lines(view: View, battle: Challenge, seat: SeatId, annex: Answer) -> list[Line]:
    return [Line(say("Your PVP, secret until the tally"), verbatim(annex["pvp"]), "CER-21")]


def settle(turn: Turn, battle: Challenge) -> None:
    world, report, winner = turn.world, battle.report, victor(battle, battle.report)
    battle.major = _major(turn.settings, battle, report)
    for seat in battle.attackers + (battle.defenders if battle.enemy != NEUTRAL else []):
        world.round.played.append(seat)
        world.players[seat].battles += 1
        world.players[seat].wins += turn.team_of(seat) == winner
    if winner and battle.major:
        world.scores[winner].majors += 1
    key = "battle.drawn" if not winner else "battle.crushing" if battle.major else "battle.won"
    players = battle.players_of(winner) if winner else []
    rule, scores = "CER-19" if battle.major else "CER-13", _winner_first(battle, report)
    turn.tell(key, rule, topic=battle.id, who=list(players), place=battle.place, a=scores[0], b=scores[1])
    for seat, annex in battle.take_annexes(turn).items():
        if seat in _who_earns(battle, report):
            books.earn(turn, seat, annex["pvp"], battle.id)
    _apply(turn, battle, winner)


def _apply(turn: Turn, battle: Challenge, winner: str | None) -> None:
    """CER-15: on the map as it now is."""
    battle.victor, battle.winners = winner, list(battle.players_of(winner)) if winner else []
    if winner == battle.camp:
        turn.tell("hex.taken", "CER-13", topic=battle.id, who=battle.camp, place=battle.place)
        veil.plant(turn, battle.camp, battle.place)
    elif winner:
        aftermath.begin(turn, battle)


RULES = BattleRules(
    report_fields,
    check,
    settle,
    lambda settings: settings.confirm_hours,
    annex=Annex(say("Your personal score"), _who_earns, _pvp_field, _pvp_lines),
    stakes=_own_stakes,
    why_not_reporter=why_not_reporter,
)


def decisions(view: View, battle: Challenge) -> Iterator[Decision]:
    if battle.stage in (Stage.PREPARING, Stage.PLAYING, Stage.OVERDUE, Stage.DISPUTED):
        call = Call.MUST if battle.unanswered or battle.stage is Stage.OVERDUE else Call.MAY
        yield Award(id=f"{battle.id}/award", actors=(ORGANISER,), call=call, battle=battle.id, fight=battle)


@dataclass(frozen=True, kw_only=True)
class Award(Decision):
    rule: ClassVar = "CER-17"
    fight: Challenge

    def title(self, view: View) -> Message:
        return say("Award or cancel the challenge on {place:place}", place=self.fight.place)

    def verb(self, view: View) -> Message:
        return say("Decide")

    def brief(self, view: View) -> list[Line]:
        return [
            Line(
                say("For a game that was not played. An award is an ordinary victory, and earns no PVP."),
                rule=self.rule,
            )
        ]

    def fields(self, view: View, answer: Answer) -> Iterator[Field]:
        options = [
            holder_option(self.fight.camp),
            holder_option(self.fight.enemy),
            Option(_NOBODY, say("Nobody: cancel it")),
        ]
        yield Choice("winner", say("The victory goes to"), options)
        yield Text("reason", say("Your reason, for the journal"), 500, prose=True, optional=True)

    def check(self, view: View, winner: str, reason: str) -> Preview:
        if winner == _NOBODY:
            return Preview(
                lines=[Line(say("No hex changes hands."), rule=self.rule)], confirm=say("Cancel the challenge")
            )
        return Preview(named(winner), [_consequence(view, self.fight, winner)], confirm=say("Award the victory"))

    def resolve(self, turn: Turn, winner: str, reason: str) -> None:
        battle, round = self.fight, turn.world.round
        battle.take_annexes(turn)
        battle.stage, battle.due = Stage.CANCELLED if winner == _NOBODY else Stage.SETTLED, None
        battle.report, battle.unanswered = {}, False
        key = "challenge.cancelled" if winner == _NOBODY else "challenge.awarded"
        turn.tell(key, self.rule, topic=battle.id, who=None if winner == _NOBODY else winner, place=battle.place)
        if reason:
            turn.tell("organiser.reason", self.rule, topic=battle.id, reason=reason)
        if winner != _NOBODY:
            _apply(turn, battle, winner)
        elif battle.spaceport:
            round.used.remove(battle.spaceport)
        elif battle.orbital:
            round.free_assaults.append(battle.camp)
