"""Stored campaigns whose seats are held, and the forms that their players send."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from django.contrib.auth.models import User
from django.test import Client as SignIn
from django.urls import reverse

from bench.web.clients import Client, Inputs, as_inputs
from fanion.engine import ORGANISER, Game, new_game
from fanion.engine.core.decisions import Accepted
from fanion.engine.ruleset.interface import AnyRuleset
from fanion.simulation.bots import Bots
from fanion.store.campaigns import loading, write_path
from fanion.store.models import Campaign
from fanion.store.people import seat_holders

_SEED = "bench"


@dataclass(frozen=True, slots=True)
class Command:
    actor: str
    path: str
    inputs: Inputs


@dataclass(frozen=True, slots=True)
class Club:
    id: str
    cookies: dict[str, str]
    """Each seat's, and the organiser's."""

    @classmethod
    def found(
        cls, ruleset: str, players: int, settings: dict[str, Any], *, public: bool = False, at: int | None = None
    ) -> "Club":
        organiser = User.objects.create_user(secrets.token_hex(4))
        options: dict[str, Any] = {"settings": settings, "dice_key": _SEED, "public": public, "at": at}
        campaign = write_path.create("Bench", ruleset, players, zone="UTC", organiser=organiser, **options)
        cookies = {s.code: f"fanion_keys={seat_holders.claim(s, f'Player {s.code}')}" for s in campaign.seats.all()}
        browser = SignIn()
        browser.force_login(organiser)
        return cls(campaign.pk, cookies | {ORGANISER: f"sessionid={browser.cookies['sessionid'].value}"})

    @classmethod
    def in_mid_play(cls, ruleset: AnyRuleset) -> "Club":
        """With the demo's players and settings, after half the commands of a whole campaign."""
        show = ruleset.showcase
        rehearsal = new_game(ruleset, show.players, seed=_SEED, settings=show.settings, journal=False)
        half = sum(1 for _ in Bots(Random(0)).play(rehearsal)) // 2
        club = cls.found(ruleset.name, show.players, show.settings)
        club.play_until(lambda game: game.view().public.entry >= show.players + half)
        return club

    @property
    def campaign(self) -> Campaign:
        return Campaign.objects.get(pk=self.id)

    def also_organises(self, others: Iterable[Campaign]) -> None:
        self.campaign.organisers.get().campaigns.add(*others)

    def url(self, name: str, *args: str) -> str:
        return reverse(name, args=[self.id, *args])

    def clients(self, port: int) -> dict[str, Client]:
        return {actor: Client(port, cookie) for actor, cookie in self.cookies.items()}

    def play_until(self, reached: Callable[[Game], bool]) -> None:
        with write_path.writing(self.id) as (_, game):
            if not any(reached(game) for _ in Bots(Random(0)).play(game)):
                raise RuntimeError("The campaign ended too soon.")

    def next_commands(self) -> Iterator[Command]:
        """What random bots would send from here on. Nothing is stored."""
        game, bots = loading.open_game(self.campaign), Bots(Random(0))
        while not game.over:
            act = next(filter(None, (bots.next_act(game) for _ in range(30))), None) or bots.last_resort(game)
            yield self.command(act.actor, act.accepted)
            game.commit(act.accepted)

    def command(self, actor: str, accepted: Accepted) -> Command:
        own = [("_key", secrets.token_hex(8)), ("_quote", accepted.preview.quote), ("_confirm", "1")]
        return Command(actor, self.url("decide", accepted.decision.id), [*as_inputs("", accepted.form.answer), *own])
