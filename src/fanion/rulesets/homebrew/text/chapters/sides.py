"""HOM-1 to 3 in sentences: teams, and how people join."""

from fanion.engine import phrase, say
from fanion.engine.display.sentences import Chapter, Edit, Sentence
from fanion.engine.ruleset.serialising import dump
from fanion.rulesets.homebrew.settings import TeamRules
from fanion.rulesets.homebrew.text import words
from fanion.rulesets.homebrew.text.words import Draft

_COLOURS = {
    1: say("an amber sun"),
    2: say("a blue crescent"),
    3: say("a green triangle"),
    4: say("yellow chevrons"),
    5: say("a rust-red tower"),
    6: say("a violet star"),
    7: say("an indigo diamond"),
    8: say("a white cross"),
}


def chapter(draft: Draft) -> Chapter:
    settings = draft.settings
    sentences = [_alone_or_in_teams(draft), *(_team(key, team) for key, team in settings.teams.items())]
    if settings.teams:
        ways = {
            "picked": say("picks a team"),
            "smallest": say("is put in the smallest team"),
            "placed": say("is put in a team by the organiser"),
        }
        how = words.picked("team_choice", say("How a newcomer gets a team"), settings.team_choice, ways)
        sentences.append(Sentence("team_choice", say("A newcomer {how}.", how=how), "HOM-1"))
    approvals = {
        "if_secrets": say("at once, unless teams have secrets"),
        "always": say("once the organiser approves"),
        "never": say("at once"),
    }
    when = words.picked("approval", say("When the organiser approves a newcomer"), settings.approval, approvals)
    sentences += [
        Sentence("approval", say("Anyone who has the campaign’s link joins {when}.", when=when), "HOM-2"),
        Sentence("open", say("Players may come and go at any time, and nobody waits for anybody."), "HOM-3"),
    ]
    names = [team.name for team in settings.teams.values()]
    summary = say("{value}", value=names) if names else say("Each for themselves")
    help = say("Tap an underlined word to change it.")
    return Chapter("sides", say("Sides"), "army", summary, help, sentences, _adding_a_team(draft))


def _new_team(number: int, colour: int) -> TeamRules:
    return TeamRules(name=phrase(f"Team {number}", f"Équipe {number}"), colour=colour)


def _alone_or_in_teams(draft: Draft) -> Sentence:
    teams, alone, together = draft.settings.teams, say("each for themselves"), say("in teams")
    first = draft.new_id("team", ())
    pair = {first: dump(_new_team(1, 1)), draft.new_id("team", [first]): dump(_new_team(2, 2))}
    edits = [
        Edit(alone, {"teams": {}, "opponents": "anyone"}, chosen=not teams),
        Edit(together, {} if teams else {"teams": pair}, chosen=bool(teams)),
    ]
    how = words.changeable("teams", say("Alone, or in teams?"), together if teams else alone, lambda: edits)
    return Sentence("teams", say("Players fight {how}.", how=how), "HOM-1")


def _team(key: str, team: TeamRules) -> Sentence:
    path = f"teams.{key}"
    edits = [Edit(name, {f"{path}.colour": n}, chosen=n == team.colour, side=n) for n, name in _COLOURS.items()]
    colour = words.changeable(f"{path}.colour", say("Colour and emblem"), _COLOURS[team.colour], lambda: edits)
    name = words.text(f"{path}.name", say("Name"), team.name)
    motto = words.text(f"{path}.motto", say("Motto"), team.motto, say("none yet"))
    lines = [Sentence(f"{path}.motto", say("Its motto: {motto}", motto=motto), "HOM-1", told=bool(team.motto))]
    text = say("The team {name} flies {colour}.", name=name, colour=colour)
    return Sentence(path, text, "HOM-1", extras=[words.removing(path)], lines=lines, side=team.colour)


def _adding_a_team(draft: Draft) -> list[Edit]:
    teams = draft.settings.teams
    if not 0 < len(teams) < len(_COLOURS):
        return []
    colour = min(_COLOURS.keys() - {team.colour for team in teams.values()})
    return [
        words.adding(
            say("Add a team"), f"teams.{draft.new_id('team', teams)}", _new_team(len(teams) + 1, colour), "name"
        )
    ]
