"""The players' words for the state's values."""

from fanion.engine import Message, Option, say
from fanion.engine.parts.names import named
from fanion.engine.parts.teams import active_members
from fanion.rulesets.cerberus.state import Command, Format, View
from fanion.rulesets.cerberus.subsector import Environment

FORMATS = {
    Format.STANDARD: say("Ordinary game"),
    Format.BIG: say("Big multi-player game"),
    Format.APOCALYPSE: say("Apocalypse"),
}
COMMANDS = {
    Command.PRESENT: say("The Grand Warlord leads"),
    Command.ABSENT: say("A lieutenant leads, with the Grand Warlord’s trait"),
    Command.ROLLED: say("A lieutenant leads, with a rolled trait"),
}
ENVIRONMENTS = {
    Environment.FROST: say("Hostile: snowstorms"),
    Environment.CORAG: say("Hostile: dark caverns"),
    Environment.ACHERON: say("Hostile: volcanoes"),
}
TIES = {"brothers": say("Battle brothers"), "convenience": say("Allies of convenience")}
DISTINCTIONS = {
    "rule": say("A unique rule"),
    "item": say("A unique item"),
    "stat": say("An improved stat"),
    "special": say("An existing special character"),
}


def in_pc(amount: int) -> Message:
    return say("{n} PC", n=amount)


def member_options(view: View, camp: str) -> list[Option]:
    """Returns an option for each of a camp's players. It shows no emblem, since they all have the same."""
    return [Option(seat, named(seat)) for seat in active_members(view, camp)]
