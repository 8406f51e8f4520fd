"""Converts what a visitor sees into the API's schemas."""

from collections.abc import Sequence

from fanion.engine import Choice, Choices, Decision, Flag, Group, Number, Option, RealDice, Refusal, Section, Standing
from fanion.engine.basics.wording import Wording
from fanion.engine.forms.fields import Point, Sorting
from fanion.engine.forms.reading import Filled, Form, fill
from fanion.engine.ruleset.serialising import dump, dump_state
from fanion.store.campaigns.journal import JournalLine
from fanion.web.api import schemas
from fanion.web.site import addresses
from fanion.web.site.access import Visit


def problem(refusal: Refusal, word: Wording) -> schemas.Problem:
    return schemas.Problem(message=word(refusal.message), rule=refusal.rule, field=refusal.field)


def summary(visit: Visit) -> schemas.CampaignSummary:
    campaign, url = visit.campaign, addresses.public(visit.request) + visit.url("map")
    return schemas.CampaignSummary(id=campaign.pk, name=campaign.name, ruleset=campaign.ruleset, url=url)


def campaign(visit: Visit) -> schemas.CampaignView:
    game, view = visit.game, visit.view
    return schemas.CampaignView(
        **summary(visit).model_dump(),
        version=visit.campaign.version,
        seat=visit.viewer.seat,
        over=game.over,
        names={seat: visit.text.name(seat) for seat in visit.sides},
        standings=[_rank(row, visit.text) for row in game.standings(visit.viewer)],
        waiting=[schemas.Awaited(seats=list(decision.actors), due=decision.due) for decision in game.waiting()],
        decisions=[open_decision(visit, decision) for decision in visit.decisions],
        state={str(audience): part for audience, part in dump_state(game.ruleset, view.public, view.drawers).items()},
    )


def open_decision(visit: Visit, decision: Decision) -> schemas.OpenDecision:
    title = visit.text(decision.title(visit.view))
    return schemas.OpenDecision(id=decision.id, title=title, call=decision.call, rule=decision.rule, due=decision.due)


def inputs(form: Form, word: Wording) -> list[schemas.Input]:
    return [_input(filled, word) for filled in form.fields]


def checked(visit: Visit, decision: Decision, answer: dict[str, object]) -> schemas.Checked:
    word = visit.text
    result = schemas.Checked(
        fields=inputs(decision.form(visit.view, answer), word), refusal=None, price=None, quote=None
    )
    try:
        preview = decision.accept(visit.view, answer)[1]
    except Refusal as refusal:
        result.refusal = problem(refusal, word)
        return result
    result.lines = [
        schemas.Consequence(label=word(line.label), figure=word(line.figure) if line.figure else None, rule=line.rule)
        for line in preview.lines
    ]
    result.price, result.quote = preview.total.price if preview.total else None, preview.quote
    return result


def happenings(visit: Visit, journal_lines: list[JournalLine]) -> list[schemas.Happening]:
    return [
        schemas.Happening(
            entry=line.entry,
            at=line.at,
            struck=line.struck,
            text=visit.text(visit.game.ruleset.message(line.event)),
            **dump(line.event),
        )
        for line in journal_lines
    ]


def _input(filled: Filled, word: Wording) -> schemas.Input:
    field = filled.field
    required = (
        field.shown
        and field.initial is None
        and not (field.optional or isinstance(field, Flag | Choices | Group | Section))
    )
    shape = schemas.Input(
        name=field.name, kind=field.kind, label=word(field.label), required=required, initial=field.initial, fields=None
    )
    match field:
        case Choice():
            shape.options = _choices(field.options, word)
        case Sorting():
            shape.items, shape.options = _choices(field.items, word), _choices(field.bins, word)
        case Section():
            shape.fields = inputs(filled.rows[0], word) if filled.rows else []
        case Number():
            shape.low, shape.high = field.low, field.high
        case Point():
            shape.boxes = [list(box) for box in field.boxes]
        case RealDice():
            shape.count = field.count
        case Group():
            shape.fields = inputs(fill(field.fields, {}), word)
    return shape


def _choices(options: Sequence[Option], word: Wording) -> list[schemas.Choice]:
    return [
        schemas.Choice(
            value=option.value,
            label=word(option.label),
            price=word(option.price) if option.price else None,
            barred=problem(option.barred, word) if option.barred else None,
        )
        for option in options
    ]


def _rank(row: Standing, word: Wording) -> schemas.Rank:
    score = word(row.score.shown) if row.score else None
    return schemas.Rank(seat=row.seat, rank=row.rank, figures=row.figures, score=score)
