"""Brings what earlier versions of AMJH stored up to date. It works on plain data, and imports no rule."""

import re
from collections import Counter

from fanion.engine.basics.seats import PUBLIC
from fanion.engine.ruleset.upgrades import Document, Plain, Upgrade

_SET_UP_MODEL = re.compile(r"(p\d+)-a(\d+)g\d+m\d+")


def _add_unspent_tv(document: Document) -> None:
    """Adds each army's unspent TV.

    Version 1 did not keep an army's size, so its list is taken to have been built for the next multiple of the step.
    """
    step = document[PUBLIC]["settings"]["tv_step"]
    drawers = {audience: part for audience, part in document.items() if audience != PUBLIC}
    armies = {
        name: army
        for audience, drawer in drawers.items()
        if audience.startswith("team:")
        for name, army in drawer["armies"].items()
    }
    unspent: Counter[str] = Counter()
    for (seat, number), listed in _set_up_lists(armies).items():
        own = f"{seat}-army{number}"
        heir = own if own in armies else next(name for name in armies if name.startswith(f"{seat}-"))
        unspent[heir] += -listed % step
    # A stand-in's drawer holds copies of the armies that they play.
    for drawer in drawers.values():
        for name, army in drawer["armies"].items():
            army["unspent"] = unspent[name]


def _set_up_lists(armies: dict[str, Plain]) -> dict[tuple[str, str], int]:
    """Returns the TV of each list as it was first written, by seat and army number, from its models' ids.

    A list is left out if that figure is lost: one of its models has since been equipped, or is missing.
    """
    lists: dict[tuple[str, str], list[Plain]] = {}
    for model in (model for army in armies.values() for group in army["groups"] for model in group["models"]):
        if match := _SET_UP_MODEL.fullmatch(model["id"]):
            lists.setdefault((match[1], match[2]), []).append(model)
    return {key: sum(model["tv"] for model in models) for key, models in lists.items() if _is_intact(models)}


def _is_intact(models: list[Plain]) -> bool:
    """Tells whether a list still has all its models, none equipped since. A gap in their numbers shows a loss."""
    numbers = {tuple(map(int, re.findall(r"[gm](\d+)", model["id"]))) for model in models}
    before = {(group, n - 1) if n > 1 else (group - 1, 1) for group, n in numbers} - {(0, 1)}
    return before <= numbers and not any(model["equipment"] for model in models)


def _accept_recorded_annex(command: Plain) -> None:
    """Ticks the boxes that confirm a report's private part, which version 1 did not ask for."""
    if "own" in command["answer"]:
        command["answer"] |= {"own_edit": True, "own_nothing": True}


UPGRADES = (Upgrade(to=2, state=_add_unspent_tv, command=_accept_recorded_annex),)
