"""A toy ruleset: teams with a leader, secret dice and many battles at once.

Each round every player seals a bid, and each leader a stance for the team. When all are in they are revealed together,
and the two teams pair off in battles. A winner scores their bid and a secret bonus die.
"""

from dataclasses import dataclass, field

from fanion.engine import (
    HOUR,
    Battle,
    BattleRules,
    Call,
    Choice,
    Decision,
    Drawer,
    Number,
    Option,
    Preview,
    Rulebook,
    Ruleset,
    Stage,
    Standing,
    Status,
    Sum,
    Team,
    battle_decisions,
    say,
    seat_only,
    team_only,
    verbatim,
)

TEAMS = ("red", "blue")


@dataclass
class Settings:
    rounds: int = 2


@dataclass
class World:
    scores: dict[str, int]
    round: int = 0
    due: int = 0
    sealed: list[str] = field(default_factory=list)
    bids: dict[str, int] = field(default_factory=dict)
    battles: list[Battle] = field(default_factory=list)
    ordering: bool = False


@dataclass
class Secrets(Drawer):
    order: int = 0
    bonus: int = 0


@dataclass(kw_only=True)
class Seal(Decision):
    def title(self, view):
        return say("Seal an order")

    def fields(self, view, answer):
        yield Number("order", say("Order"), 1, 3, initial=1)

    def resolve(self, turn, order):
        turn.drawers[self.audience].order = order
        if self.audience not in turn.world.sealed:
            turn.world.sealed.append(self.audience)


def teams(settings, seats):
    for n, seat in enumerate(seats.values()):
        seat.team, seat.leads = TEAMS[n % 2], n < 2
    return {name: Team({"en": name}, side) for side, name in enumerate(TEAMS, 1)}


def envelopes(view):
    return {seat_only(seat): seat for seat in view.seats} | {team_only(team): view.leader(team) for team in TEAMS}


def decisions(view):
    world = view.world
    for audience, actor in envelopes(view).items() if world.ordering else ():
        call = Call.MAY if audience in world.sealed else Call.MUST
        yield Seal(id=f"r{world.round}/{audience}", actors=(actor,), audience=audience, call=call, due=world.due)
    for battle in world.battles:
        yield from battle_decisions(view, battle, BATTLES)


def step(turn):
    world = turn.world
    if settled := next((battle for battle in world.battles if battle.stage is Stage.SETTLED), None):
        world.battles.remove(settled)
        turn.archive(settled)
    elif world.ordering and len(world.sealed) == len(envelopes(turn)):
        reveal(turn)
    elif world.ordering or world.battles or turn.public.over:
        return False
    elif world.round == turn.settings.rounds:
        turn.finish()
    else:
        world.round, world.sealed, world.ordering, world.due = world.round + 1, [], True, turn.now + HOUR
        turn.renew_seed()
    return True


def reveal(turn):
    world = turn.world
    world.ordering, world.bids = False, {audience: turn.reveal(audience).order for audience in envelopes(turn)}
    for red, blue in zip(*map(turn.members, TEAMS), strict=False):
        name, due = f"r{world.round}/battle/{red}", turn.now + HOUR
        world.battles.append(
            Battle(id=name, place=red, attackers=[red], defenders=[blue], stage=Stage.PLAYING, due=due)
        )


def report_fields(view, battle, answer):
    yield Choice("winner", say("Winner"), [Option(seat, verbatim(seat)) for seat in battle.seats])


def settle(turn, battle):
    winner = battle.report["winner"]
    battle.winners, secret = [winner], seat_only(winner)
    turn.world.scores[winner] += turn.world.bids[secret]
    turn.tell("won", sums=[Sum(winner, "score", [("bid", turn.world.bids[secret])], turn.world.scores[winner])])
    turn.drawers[secret].bonus += turn.roll(f"{battle.id}/bonus", audience=secret)
    turn.tell("bonus", audience=secret)


BATTLES = BattleRules(report_fields, lambda view, battle, report: Preview(), settle, lambda settings: 1)

DUELS = Ruleset(
    name="duels",
    title=say("Duels"),
    summary=say("A toy."),
    players=range(2, 41),
    usual_players=4,
    settings=Settings,
    world=World,
    drawer=Secrets,
    phrases={"won": say("Won."), "bonus": say("{dice}"), "bid": say("bid"), "account.score": say("Score")},
    teams=teams,
    begin=lambda settings, seats, map_seed: World(dict.fromkeys(seats, 0)),
    step=step,
    decisions=decisions,
    rulebook=lambda settings: Rulebook(say("A toy."), []),
    status=lambda view: Status(say("Duels"), verbatim(view.world.round), say("Duels"), []),
    standings=lambda view: [Standing(seat, 1, {"score": score}) for seat, score in view.world.scores.items()],
    battles=lambda view: view.world.battles,
    desk=None,
)
