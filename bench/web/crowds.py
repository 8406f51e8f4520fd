"""A hall whose twenty battles are reported at once, while phones poll as pages do."""

import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from bench.web.clients import Client
from bench.web.clubs import Club, Command
from fanion.engine import ORGANISER, Game
from fanion.engine.battles.reports import Report
from fanion.simulation.random_answers import first_accepted
from fanion.store.campaigns import write_path

PERIOD = 2.0
"""As in pulse.js."""
TABLES = 20
_PATIENCE = 60


@dataclass(frozen=True, slots=True)
class Rush:
    errors: int
    recorded: int
    """The new entries that the phones were shown."""
    acknowledged: float
    """Seconds from sending the reports to the last reply."""
    caught_up: float
    """Seconds from then until the last phone had the last page."""
    cpu: float
    """The server's seconds for everyone's last page."""


def full_hall() -> tuple[Club, list[Command]]:
    """With a report for each table, ready to send."""
    club, rng = Club.found("cybion", 2 * TABLES, {}), Random(0)
    with write_path.writing(club.id) as (_, game):
        _fill_tables(game)
    reports = {}
    for seat in game.seats:
        for report in (decision for decision in game.decisions(seat) if isinstance(decision, Report)):
            if report.battle not in reports and (sent := first_accepted(game.ruleset, game.view(seat), report, rng)):
                reports[report.battle] = club.command(seat, sent)
    assert len(reports) == TABLES
    return club, list(reports.values())


def _fill_tables(game: Game) -> None:
    """Two alliances share the first ten tables, and two the rest."""

    def play(who: str, kind: str, answer: dict[str, str]) -> None:
        game.submit(who, next(each.id for each in game.decisions(who) if kind in each.id.split("/")), answer)

    play(ORGANISER, "start", {})
    view = game.view()
    landings = {}
    for first in (1, 11, 2, 12):
        leader = game.waiting()[0].actors[0]
        play(leader, "land", {"zone": f"table{first}"})
        landings[leader] = first
    play(ORGANISER, "open", {})
    for _ in landings:
        movers = {decision.actors[0] for decision in game.waiting()}
        leader = next(leader for leader in landings if movers & set(view.members(str(view.seats[leader].team))))
        alliance, first = str(view.seats[leader].team), landings[leader]
        tables = sorted(range(first // 10 * 10 + 1, first // 10 * 10 + 11), key=lambda table: table != first)
        plan = zip(sorted(view.members(alliance), key=lambda seat: seat != leader), tables, strict=True)
        play(leader, alliance, {seat: f"table{table}" for seat, table in plan if seat in movers})


class _Phone:
    def __init__(self, club: Club, port: int, cookie: str) -> None:
        self._client, self._page, self._pulse = Client(port, cookie), club.url("map"), club.url("pulse")
        self.hall = club.id
        self._fetch()

    @property
    def version(self) -> int:
        return int(self.pulse.partition(".")[0])

    def poll(self, first: float, stop: threading.Event) -> None:
        """A beat that comes while it is waiting for the server is skipped."""
        while not stop.wait((first - time.perf_counter()) % PERIOD):
            if self._client.get(self._pulse).text != self.pulse:
                self._fetch()

    def _fetch(self) -> None:
        reply = self._client.get(self._page)
        (pulse,) = re.findall('data-pulse="([^"]+)"', reply.text)
        self.shown_at, self.cpu, self.pulse = time.perf_counter(), reply.cpu, pulse


def rush(halls: list[tuple[Club, list[Command]]], port: int, clients: int) -> Rush:
    """The halls share the twenty reports. The phones take their seats in turn, and their beats are spread evenly."""
    seats = [(club, club.cookies[f"p{n + 1}"]) for n in range(2 * TABLES) for club, _ in halls]
    phones = [_Phone(club, port, cookie) for club, cookie in islice(cycle(seats), clients)]
    senders, stop = {club.id: club.clients(port) for club, _ in halls}, threading.Event()
    reports = [(senders[club.id][each.actor], each) for club, own in halls for each in own[: TABLES // len(halls)]]
    before = _versions(phones)
    with ThreadPoolExecutor(clients + len(reports)) as pool:
        now = time.perf_counter()
        tasks = [pool.submit(phone.poll, now + n * PERIOD / clients, stop) for n, phone in enumerate(phones)]
        try:
            time.sleep(PERIOD)
            sent = time.perf_counter()
            replies = [pool.submit(sender.confirm, each.path, each.inputs) for sender, each in reports]
            errors = sum(reply.exception() is not None for reply in replies)
            answered = time.perf_counter()
            last = {club.id: senders[club.id][ORGANISER].get(club.url("pulse")).text for club, _ in halls}
            while any(each.pulse != last[each.hall] for each in phones) and time.perf_counter() < answered + _PATIENCE:
                time.sleep(0.05)
        finally:
            stop.set()
    errors += sum(task.exception() is not None for task in tasks)
    shown = max(phone.shown_at if phone.pulse == last[phone.hall] else float("inf") for phone in phones)
    return Rush(errors, _versions(phones) - before, answered - sent, shown - answered, sum(each.cpu for each in phones))


def _versions(phones: list[_Phone]) -> int:
    """Adds up the oldest version that is shown in each hall."""
    return sum(min(each.version for each in phones if each.hall == hall) for hall in {each.hall for each in phones})
