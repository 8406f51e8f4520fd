"""Says what each column holds, from its heading in French or English."""

import re
from collections import Counter
from enum import Enum, auto

from fanion.formats.player_lists import name_columns


class Role(Enum):
    DAY = auto()
    FIRST = auto()
    SECOND = auto()
    FURTHER_PLAYER = auto()
    WINNER = auto()
    LOSER = auto()
    RESULT = auto()
    SCORES = auto()
    FIRST_SCORE = auto()
    SECOND_SCORE = auto()
    WINNER_SCORE = auto()
    LOSER_SCORE = auto()
    FIRST_FACTION = auto()
    SECOND_FACTION = auto()
    NAME = auto()
    LAST_NAME = auto()
    TEAM = auto()
    FACTION = auto()


Columns = dict[Role, int]


def _meanings(**words: str) -> dict[str, str]:
    return {word: meaning for meaning, listed in words.items() for word in listed.split()}


_NOUNS = _meanings(
    player="player players joueur joueurs joueuse j p pseudo participant general coach",
    team="team teams equipe equipes side camp alliance",
    score="score scores vp vps pv",
    points="points pts",
    result="result results resultat resultats outcome issue wdl wld vnd vdn",
    faction="faction factions army armee gang bande warband race",
)
_SIDES = _meanings(
    first="1 a one un first premier home domicile attacker attaquant challenger",
    second="2 b two deux second deuxieme away exterieur visiteur defender defenseur opponent opponents adversaire "
    "adversaires adverse against contre vs versus",
    further="3 4 c",
    winner="winner winners victor winning vainqueur vainqueurs gagnant gagnants gagnante won",
    loser="loser losers losing perdant perdants perdante vaincu",
)
_FILLERS = _meanings(none="de du des d l la le of the by s e n no name nom final game partie match for pour")
_SIDED = {
    "player": {
        "first": Role.FIRST,
        "second": Role.SECOND,
        "further": Role.FURTHER_PLAYER,
        "winner": Role.WINNER,
        "loser": Role.LOSER,
    },
    "score": {
        "first": Role.FIRST_SCORE,
        "second": Role.SECOND_SCORE,
        "winner": Role.WINNER_SCORE,
        "loser": Role.LOSER_SCORE,
    },
    "faction": {"first": Role.FIRST_FACTION, "second": Role.SECOND_FACTION},
}
_SIDED |= {"team": _SIDED["player"], "points": _SIDED["score"]}
_DAYS = ("date", "played", "joue", "jouee", "day", "jour", "when", "quand", "horodateur", "timestamp")
"""The first words of a column of days, the likeliest first."""


def game_columns(header: list[str]) -> Columns:
    """Returns the columns of a table of games, or nothing if the header does not name two sides."""
    meanings = [_meaning(heading) for heading in header]
    counts, found = Counter(meanings), Columns()
    nouns = {noun for noun, side in meanings if (noun, side) != ("player", "winner")}
    # "Team 1" holds players, and "Points 1" a score, only where no plainer heading does.
    outranked = {weak for weak, plain in (("team", "player"), ("points", "score")) if plain in nouns}
    for column, (noun, side) in enumerate(meanings):
        if noun == "result" and side in ("", "first"):
            found.setdefault(Role.RESULT, column)
        elif noun in _SIDED and noun not in outranked:
            roles = _SIDED[noun]
            if not side and (counts[noun, ""] == 2 or counts[noun, "second"]):
                side = "second" if roles["first"] in found else "first"
            if side in roles:
                found.setdefault(roles[side], column)
            elif (noun, side) == ("score", ""):
                found.setdefault(Role.SCORES, column)
    starts = [heading.partition(" ")[0] for heading in header]
    if day := next((word for word in _DAYS if word in starts), None):
        found[Role.DAY] = starts.index(day)
    if found.keys() >= {Role.FIRST, Role.SECOND}:
        return found
    has_sides = found.keys() >= {Role.WINNER, Role.LOSER}
    return {role: n for role, n in found.items() if role not in (Role.FIRST, Role.SECOND)} if has_sides else {}


def player_columns(header: list[str]) -> Columns:
    """Returns the columns of a list of players, or nothing if the header names none."""
    found = dict(zip((Role.NAME, Role.LAST_NAME), name_columns(header), strict=False))
    for column, heading in enumerate(header if found else ()):
        if role := {("team", ""): Role.TEAM, ("faction", ""): Role.FACTION}.get(_meaning(heading)):
            found.setdefault(role, column)
    return found


def _meaning(heading: str) -> tuple[str, str]:
    """Returns what a heading is about and for which side, such as a score of the second. Either may be empty."""
    heading = re.sub(r"victory points?|points? de victoire", "vp", heading)
    heading = re.sub(r"\b(w d l|w l d|v n d|v d n)\b", "result", heading)
    if heading in ("name", "nom"):
        return "player", ""
    words = [word for word in re.findall(r"\d+|[^\d ]+", heading) if word not in _FILLERS]
    sides = {_SIDES[word] for word in words if word in _SIDES}
    if not words or len(sides) > 1 or not all(word in _NOUNS or word in _SIDES for word in words):
        return "", ""
    nouns = {_NOUNS[word] for word in words if word in _NOUNS}
    noun = next((noun for noun in ("result", "faction", "score", "points", "team") if noun in nouns), "player")
    return noun, next(iter(sides), "")
