"""Players who send a campaign's commands through the API, and send each again until it is acknowledged."""

import json
import time
from dataclasses import dataclass, field
from functools import cache
from http.client import HTTPConnection, HTTPException
from random import Random

from fanion.engine import new_game
from fanion.engine.history.audit import verify
from fanion.simulation.battle_model import Model, Tables
from fanion.simulation.bots import Bots
from fanion.store.campaigns import journal, write_path
from fanion.store.models import Campaign
from fanion.store.people import seat_holders

SETTINGS = {"chapter_turns": 12}


@cache
def _commands(dice_key):
    """As far as players alone can take it."""
    game, bots, found = new_game("callistrae", 3, seed=dice_key, settings=SETTINGS, map_seed=1), Bots(Random(1)), []
    bots.sensible, bots.tables = game.seats, Tables(Model(no_shows=0), dice_key)
    while not game.over and (act := next(filter(None, (bots.next_act(game, game.seats) for _ in range(30))), None)):
        game.submit(act.actor, act.decision.id, act.answer)
        found.append((act.actor, act.decision.id, act.answer))
    return found


@dataclass
class Script:
    campaign: str
    tokens: dict
    commands: list
    acknowledged: list = field(default_factory=list)
    """Each reply's command, by index, and the entry that it names."""

    @classmethod
    def found(cls):
        made = write_path.create(
            "Crowd", "callistrae", 3, zone="UTC", organiser=None, settings=SETTINGS, map_seed=1, dice_key="crowd"
        )
        return cls(made.pk, {seat.code: seat_holders.new_token(seat) for seat in made.seats.all()}, _commands("crowd"))

    def play(self, port, going_on=lambda: True):
        for n, (seat, decision, answer) in enumerate(self.commands):
            body = json.dumps({"decision": decision, "answer": answer, "key": f"command-{n}"})
            while (entry := self._send(port, seat, body)) is None:
                if not going_on():
                    return
                time.sleep(0.01)
            self.acknowledged.append((n, entry))
            if not going_on():
                return

    def check(self):
        """Every acknowledged command is there, once and where its reply said, and the journal verifies."""
        campaign = Campaign.objects.get(pk=self.campaign)
        entries = list(journal.entries(campaign))
        assert verify(entries).head == campaign.head
        played = {e.number: (c.by, c.about) for e in entries if (c := e.command()) and c.kind == "answer"}
        assert list(played.values()) == [command[:2] for command in self.commands[: len(played)]]
        assert all(list(played)[n] == entry for n, entry in self.acknowledged)

    def _send(self, port, seat, body):
        link = HTTPConnection("127.0.0.1", port, timeout=60)
        headers = {"Authorization": f"Bearer {self.tokens[seat]}", "Content-Type": "application/json"}
        try:
            link.request("POST", f"/api/v1/campaigns/{self.campaign}/answers", body, headers)
            reply = link.getresponse()
            told = reply.read()
        except (OSError, HTTPException):
            return None
        finally:
            link.close()
        assert reply.status == 200, told
        return json.loads(told)["entry"]
