"""Finds the installed rulesets, through their `fanion.rulesets` entry points."""

from functools import cache
from importlib.metadata import entry_points

from fanion.engine.basics.messages import say
from fanion.engine.basics.previews import Refusal
from fanion.engine.ruleset.interface import AnyRuleset


@cache
def installed_rulesets() -> dict[str, AnyRuleset]:
    found: dict[str, AnyRuleset] = {point.name: point.load() for point in entry_points(group="fanion.rulesets")}
    for name, ruleset in found.items():
        if name != ruleset.name:
            text = say(
                "The ruleset “{name}” must have an entry point of that name, not “{point}”.",
                name=ruleset.name,
                point=name,
            )
            raise Refusal(text)
    return dict(sorted(found.items(), key=lambda named: (named[1].position, named[0])))


class NotInstalled(Refusal):
    """No installed ruleset has that name."""


def find_ruleset(name: str) -> AnyRuleset:
    known = installed_rulesets()
    if name not in known:
        raise NotInstalled(say("There is no ruleset named “{name}”. Installed: {known}.", name=name, known=list(known)))
    return known[name]
