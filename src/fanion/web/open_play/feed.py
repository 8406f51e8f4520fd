"""The latest games, with a line of their stories and a photo, and the news between them."""

from dataclasses import dataclass
from textwrap import shorten

from fanion.engine import Battle, Message, Stage, Viewer
from fanion.store.campaigns import journal
from fanion.web.site.access import Visit

_LENGTH, _MOST_WAITING, _QUOTED = 8, 3, 140
_LINES_SEARCHED = 40


@dataclass(frozen=True, slots=True)
class FeedItem:
    text: Message
    holder: str | None
    """The seat or team whose flag goes beside it."""
    at: int | None
    battle: Battle | None = None
    quote: str = ""
    photo: int | None = None


def feed(visit: Visit) -> list[FeedItem]:
    """Returns the results that wait for a word, and then what is settled, the newest first."""
    campaign, game, rules = visit.campaign, visit.game, visit.game.ruleset
    waiting = [battle for battle in rules.battles(visit.view) if not battle.unplayed][-_MOST_WAITING:]
    rows = [(row, journal.past_battle(game, row)) for row in campaign.past_battles.order_by("-entry", "-id")[:_LENGTH]]
    played = [(row, battle) for row, battle in rows if battle.stage is Stage.SETTLED]
    told = [battle.id for battle in (*waiting, *(battle for _, battle in played))]
    stories = dict(campaign.stories.filter(battle__in=told).order_by("-id").values_list("battle", "text"))
    photos = dict(campaign.photos.filter(battle__in=told).order_by("-id").values_list("battle", "pk"))

    def item(battle: Battle, at: int | None) -> FeedItem:
        quote = shorten(stories.get(battle.id, "")[: 2 * _QUOTED], _QUOTED, placeholder="…")
        return FeedItem(
            battle.headline, (battle.winners or battle.attackers)[0], at, battle, quote, photos.get(battle.id)
        )

    dated = [(row.entry, item(battle, row.at)) for row, battle in played]
    for line in journal.latest(campaign, game, Viewer(), _LINES_SEARCHED):
        if line.event.key in rules.news and not line.struck:
            who = line.event.args.get("who")
            dated.append(
                (line.entry, FeedItem(rules.message(line.event), who if isinstance(who, str) else None, line.at))
            )
    dated.sort(key=lambda pair: -pair[0])
    return [*(item(battle, None) for battle in reversed(waiting)), *(each for _, each in dated)][:_LENGTH]
