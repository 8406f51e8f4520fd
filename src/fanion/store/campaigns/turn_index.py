"""Indexes a campaign's turns and the steps of its replay as entries are made, and finds its state at any entry."""

import json
from dataclasses import dataclass
from itertools import zip_longest

from fanion.engine import Chart, Game, Standing, say
from fanion.engine.basics.messages import LANGUAGES
from fanion.engine.history.journal import document_after, to_json
from fanion.store import codes
from fanion.store.campaigns import journal
from fanion.store.models import Campaign, Frame, Period


class TurnIndexer:
    """Notes each new turn and each change to the map. It reads only the public view, so no step betrays a secret."""

    def __init__(self) -> None:
        self._turn: tuple[dict[str, str], bool] | None = None
        self._look: str | None = None
        self.periods: list[Period] = []
        self.frames: list[Frame] = []

    @classmethod
    def continuing(cls, campaign: Campaign, game: Game) -> "TurnIndexer":
        """Resumes a campaign's index. The turn's title comes from the game, so that rewording it begins no new turn."""
        indexer = cls()
        indexer._turn = _title(game), game.over
        indexer._look = campaign.frames.values_list("look", flat=True).last()
        return indexer

    def note(self, game: Game) -> None:
        """Looks at the game after an entry. A turn keeps the state as it was stored, which later patches apply to."""
        assert game.journal
        rules, view = game.ruleset, game.view()
        entry, title = view.public.entry, _title(game)
        look = codes.hashed(repr(_picture(game)))
        if turned := (title, game.over) != self._turn:
            scores = {row.seat: _score(row) for row in rules.standings(view)}
            self.periods.append(
                Period(entry=entry, title=title, over=game.over, scores=scores, snapshot=to_json(game.journal.document))
            )
        if turned or look != self._look:
            self.frames.append(Frame(entry=entry, look=look))
        self._turn, self._look = (title, game.over), look

    def save(self, campaign: Campaign) -> None:
        for period in self.periods:
            period.campaign = campaign
        for frame in self.frames:
            frame.campaign = campaign
        Period.objects.bulk_create(self.periods)
        Frame.objects.bulk_create(self.frames)


def retitle(campaign: Campaign, game: Game) -> None:
    """Words each stored turn's title as today's ruleset does. One that proves to be the same turn again is dropped."""
    previous = None
    for period in campaign.periods.iterator(chunk_size=20):
        period.title = _title(game.at(json.loads(period.snapshot)))
        if (period.title, period.over) == previous:
            period.delete()
        else:
            period.save(update_fields=["title"])
        previous = period.title, period.over


def _title(game: Game) -> dict[str, str]:
    title = game.ruleset.status(game.view()).title
    return {language: game.wording(language)(title) for language in LANGUAGES}


@dataclass(frozen=True, slots=True)
class IndexedTurn:
    """One turn, as a range of the journal's entries."""

    number: int
    title: dict[str, str]
    after: int
    """The entry that opened it."""
    last: int
    scores: dict[str, int] | None
    """Each side's score at its end, or None while it lasts."""

    @property
    def ended(self) -> bool:
        return self.scores is not None


def turns(campaign: Campaign) -> list[IndexedTurn]:
    """Lists the turns. A correction that goes back to an earlier turn resumes it, and drops those in between."""
    periods: list[Period] = []
    for period in campaign.periods.filter(entry__lte=campaign.version).defer("snapshot"):
        same = [n for n, earlier in enumerate(periods) if (earlier.title, earlier.over) == (period.title, period.over)]
        if same and next(journal.entries(campaign, period.entry, after=period.entry - 1)).revision():
            del periods[same[-1] + 1 :]
        else:
            periods.append(period)
    pairs = [(period, then) for period, then in zip_longest(periods, periods[1:]) if not period.over]
    return [
        IndexedTurn(
            n, period.title, period.entry, then.entry if then else campaign.version, then.scores if then else None
        )
        for n, (period, then) in enumerate(pairs, 1)
    ]


def position(campaign: Campaign, game: Game, entry: int) -> Game:
    """Returns the state just after an entry, by patching the snapshot of its turn. No rule runs."""
    start = None if entry == campaign.version else campaign.periods.filter(entry__lte=entry).last()
    if start is None:
        return game
    return game.at(document_after(journal.entries(campaign, entry, after=start.entry), json.loads(start.snapshot)))


def chart(campaign: Campaign, game: Game) -> Chart | None:
    """Returns the ruleset's own chart or, failing that, one of each side's score at the end of each turn."""
    rules, view = game.ruleset, game.view()
    if own := rules.chart(view):
        return own
    rows = rules.standings(view)
    columns = [turn.scores or {row.seat: _score(row) for row in rows} for turn in turns(campaign)[1:]]
    if len(columns) < 2:
        return None
    name = rows[0].score.name if rows[0].score else rules.phrase(f"account.{next(iter(rows[0].figures))}")
    series: dict[str, list[int | None]] = {row.seat: [scores.get(row.seat) for scores in columns] for row in rows}
    return Chart(say("{what}, turn by turn", what=name), series, tenths=bool(rows[0].score and rows[0].score.tenths))


def _score(row: Standing) -> int:
    return row.score.size if row.score else next(iter(row.figures.values()), 0)


def _picture(game: Game) -> object:
    """Returns the parts of the public map or plan whose change makes a step of the replay."""
    rules, view = game.ruleset, game.view()
    if plan := rules.play.plan(view, None):
        return plan.look, plan.areas, plan.features, [tract.counters for tract in plan.tracts]
    scene = rules.scene(view)
    cells = [(cell.owner, cell.marks, cell.badge, cell.gauge, cell.loose) for cell in scene.cells]
    return cells, [(token.place, token.seat, token.label) for token in scene.tokens], scene.arrows, scene.battles
