"""HOM-12: who holds which counter, where it is kept, and the sums that change it outside a reward."""

from collections.abc import Collection, Iterator

from fanion.engine import PUBLIC, Audience, SeatId, Sum, seat_only, team_only
from fanion.rulesets.homebrew.settings import Counter, Level
from fanion.rulesets.homebrew.state import CAMPAIGN, Turn, View


def holders_of(view: View, counter: Counter) -> list[str]:
    """Lists everyone who has this counter, leaving out the teams that only add their players' up."""
    if counter.holder == "campaign":
        return [CAMPAIGN]
    return list(view.seats if counter.holder == "player" else view.settings.teams)


def players_in(view: View, holder: str) -> list[SeatId]:
    """Lists the seat itself, a team's players or all the campaign's, without those who have left."""
    if holder in view.seats:
        return [SeatId(holder)]
    return [seat for seat in view.playing if holder in (CAMPAIGN, view.seats[seat].team)]


def holders_for(view: View, holder: str, counter: Counter) -> list[str]:
    """Lists whose counter is meant when a sentence about that seat, team or campaign names it."""
    if counter.holder == "campaign":
        return [CAMPAIGN]
    if counter.holder == "player":
        return list(players_in(view, holder))
    team = view.seats[SeatId(holder)].team if holder in view.seats else holder
    return [each for each in view.settings.teams if team in (each, CAMPAIGN)]


def audience_of(holder: str, counter: Counter) -> Audience:
    if not counter.private:
        return PUBLIC
    return team_only(holder) if counter.holder == "team" else seat_only(SeatId(holder))


def balance(view: View, holder: str, key: str) -> int | None:
    """Returns a holder's counter, or None if the viewer may not see it."""
    audience = audience_of(holder, view.settings.counters[key])
    if audience == PUBLIC:
        return view.world.stocks.get(holder, {}).get(key, 0)
    return view.drawers[audience].stocks.get(key, 0) if audience in view.drawers else None


def figure_for(view: View, holder: str, key: str) -> int:
    """Returns a public counter as a sentence about that holder reads it. A team's players' are added up."""
    counter = view.settings.counters[key]
    if counter.summed and holder in view.settings.teams:
        return balance(view, holder, key) or 0
    return sum(balance(view, each, key) or 0 for each in holders_for(view, holder, counter))


def spendable(view: View, holder: str, key: str) -> int:
    """Returns how much of a counter is above its least, or above 0, and not locked as a stake (HOM-8)."""
    world, least = view.world, view.settings.counters[key].least or 0
    locked = sum(c.stake for c in world.challenges.values() if c.stake_counter == key and holder in (c.by, c.to))
    locked += sum(m.stake for m in world.matches.values() if m.stake_counter == key and holder in m.seats)
    return max(0, (balance(view, holder, key) or 0) - least - locked)


def level_at(counter: Counter, figure: int) -> Level | None:
    return max((level for level in counter.levels.values() if level.at <= figure), key=lambda it: it.at, default=None)


def balances(view: View) -> dict[tuple[str, str], int]:
    found = {(holder, key): n for holder, stocks in view.world.stocks.items() for key, n in stocks.items()}
    for audience, drawer in view.drawers.items():
        found |= {(audience.partition(":")[2], key): n for key, n in drawer.stocks.items()}
    return found


def store(turn: Turn, holder: str, key: str, figure: int) -> None:
    audience = audience_of(holder, turn.settings.counters[key])
    stocks = turn.world.stocks.setdefault(holder, {}) if audience == PUBLIC else turn.drawers[audience].stocks
    stocks[key] = figure


def reset_each_round(turn: Turn) -> None:
    """Sends the counters that reset back to their start."""
    for key, counter in turn.settings.counters.items():
        for holder in holders_of(turn, counter) if counter.resets else ():
            turn.world.reached.pop(f"{holder}/{key}", None)
            _set(turn, holder, key, counter.start, "counter.reset", "term.reset")
    add_up_teams(turn)


def add_up_teams(turn: Turn) -> None:
    """Makes each team's summed counters the sum of its players' again, after they or the players have changed."""
    for key, counter in turn.settings.counters.items():
        for team in turn.settings.teams if counter.summed else ():
            total = sum(balance(turn, seat, key) or 0 for seat in turn.members(team))
            _set(turn, team, key, total, "counter.summed", "term.players")


def open_books(turn: Turn, afresh: Collection[str] = ()) -> None:
    """Gives each holder the counters that they lack, closes those that are gone, and moves those made private.

    The counters that start `afresh` are closed for everyone, and opened again.
    """
    kept = list(_where_kept(turn))
    wanted = {
        (holder, key): audience_of(holder, counter)
        for key, counter in turn.settings.counters.items()
        for holder in (*holders_of(turn, counter), *(turn.settings.teams if counter.summed else ()))
    }
    for holder, key, audience, stocks in kept:
        if (holder, key) not in wanted or key in afresh:
            closed = stocks.pop(key)
            turn.world.reached.pop(f"{holder}/{key}", None)
            if closed:
                sums = [Sum(holder, key, [("term.closed", -closed)], 0)]
                turn.tell("counter.closed", audience=audience, sums=sums, who=holder, name=f"account.{key}")
        elif wanted[holder, key] != audience:
            if audience != PUBLIC:
                turn.reveal(audience)
            store(turn, holder, key, stocks.pop(key))
    opened = {(holder, key) for holder, key, _, _ in kept if key not in afresh}
    for holder, key in (pair for pair in wanted if pair not in opened):
        counter = turn.settings.counters[key]
        is_sum = counter.summed and holder not in turn.seats
        _set(turn, holder, key, 0 if is_sum else counter.start, "counter.opened", "term.start")
    add_up_teams(turn)


def _where_kept(turn: Turn) -> Iterator[tuple[str, str, Audience, dict[str, int]]]:
    for holder, stocks in turn.world.stocks.items():
        yield from ((holder, key, PUBLIC, stocks) for key in stocks)
    for audience, drawer in turn.drawers.items():
        yield from ((audience.partition(":")[2], key, audience, drawer.stocks) for key in drawer.stocks)


def _set(turn: Turn, holder: str, key: str, figure: int, event: str, term: str) -> None:
    counter, before = turn.settings.counters[key], balance(turn, holder, key) or 0
    store(turn, holder, key, figure)
    if figure != before:
        sums, audience = [Sum(holder, key, [(term, figure - before)], figure)], audience_of(holder, counter)
        turn.tell(event, audience=audience, sums=sums, who=holder, n=figure, name=counter.after(figure))
