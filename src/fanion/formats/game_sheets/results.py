"""Reads who won a game, and its scores, from one cell."""

import re
from collections.abc import Iterable
from typing import Literal

from fanion.engine import Refusal, say
from fanion.formats.names import name_key
from fanion.formats.sheets import folded

Result = Literal["won", "draw", "lost"]
"""How a game went for its first side."""
LetterD = Literal["draw", "lost"]
"""What the letter D stands for: a draw in English, and a defeat in French."""

OPPOSITE: dict[Result, Result] = {"won": "lost", "draw": "draw", "lost": "won"}
_SPELLINGS: dict[Result, str] = {
    "won": "w v g win wins won victory victoire gagne gagnee vainqueur winner",
    "draw": "n e t x draw drawn drew tie tied nul nulle egalite exaequo matchnul partienulle",
    "lost": "l p loss lose loses lost defeat defaite perd perdu perdue",
}
_WORDS = {word: result for result, words in _SPELLINGS.items() for word in words.split()}
_DEGREES = re.compile(r"\b(major|minor|crushing|majeure?|mineure?|ecrasante)\b")
_WINS = re.compile(r"^(?:victoire|victory|win)(?: (?:de|du|d|pour|for|to))? (.+)|(.+) (?:wins?|won|gagne|gagnent)$")
_BY_POSITION = re.compile(r"(?:player|joueur|team|equipe|side|camp|p|j)?([12ab])")
_NUMBER = r"\d{1,3}(?:[ ,.'’]\d{3})+|\d{1,9}"
_SCORE = re.compile(rf"\+?({_NUMBER})(?:[.,]00?)? ?(?:pts?|points?|vp|pv)?", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,15})?[eE]\+?0?\d")
_PAIR = re.compile(rf"(?<![\w.,/:-])({_NUMBER}) ?(?:[-–—−‑/:]|à|a|to) ?({_NUMBER})(?![\w.,/:-])")
_HALVES = re.compile(r"(?:½|1[/⁄]2|0[.,]5) ?[-–—/:] ?(?:½|1[/⁄]2|0[.,]5)|=")
_TURNED_INTO_A_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?:\d\d:\d\d|\d+ days?, .*")
_LONGEST = 200


def letter_d(cells: Iterable[str]) -> LetterD | None:
    """Returns what D must mean beside these results, or None if the other letters do not settle it."""
    letters = {name_key(split_scores(cell)[0]) for cell in cells}
    english, french = bool(letters & {"w", "l"}), bool(letters & {"v", "n"})
    return None if english == french else "draw" if english else "lost"


def is_letter_d(cell: str) -> bool:
    return name_key(split_scores(cell)[0]) == "d"


def split_scores(cell: str) -> tuple[str, list[int]]:
    """Takes a pair of scores such as "45-20" out of a cell, and returns the rest and the pair."""
    cell = cell[:_LONGEST]
    if _HALVES.fullmatch(cell):
        return "draw", []
    if pair := _PAIR.search(cell):
        rest = f"{cell[: pair.start()]} {cell[pair.end() :]}".strip(" ,;:()")
        return rest, [_whole(pair[1]), _whole(pair[2])]
    return cell, []


def require_undamaged(cell: str) -> None:
    if _TURNED_INTO_A_DATE.fullmatch(cell):
        text = say(
            "the spreadsheet has turned a score into the date or time “{value}”. Format that column as text, or "
            "give each side’s score a column.",
            value=cell[:40],
        )
        raise Refusal(text)


def score(cell: str) -> int:
    if found := _SCORE.fullmatch(cell):
        return _whole(found[1])
    if _SCIENTIFIC.fullmatch(cell) and (number := float(cell.replace(",", "."))).is_integer():
        return int(number)
    raise Refusal(say("“{value}” is not a score. A score is a whole number, from 0 up.", value=cell[:40]))


def from_scores(scores: list[int]) -> Result:
    return "draw" if scores[0] == scores[1] else "won" if scores[0] > scores[1] else "lost"


def from_word(text: str) -> Result | None:
    return _WORDS.get(_DEGREES.sub("", folded(text)).replace(" ", ""))


def from_name(text: str, first: list[str], second: list[str]) -> Result | None:
    """Reads a cell that names the winner, as in "Ada" or "Victoire de Bo". Each side lists the names it answers to."""
    for key in (name_key(text), _without_wins(text)):
        if key in map(name_key, first):
            return "won"
        if key in map(name_key, second):
            return "lost"
    return None


def from_position(text: str) -> Result | None:
    """Reads a cell that gives the winner by their column, as in "2" or "Player A wins"."""
    found = _BY_POSITION.fullmatch(_without_wins(text))
    return None if not found else "won" if found[1] in "1a" else "lost"


def _without_wins(text: str) -> str:
    """Returns the key of what is left of "Ada wins" or "Victoire d’Ada"."""
    wins = _WINS.fullmatch(folded(text))
    return name_key((wins[1] or wins[2]) if wins else text)


def _whole(digits: str) -> int:
    return int(re.sub(r"\D", "", digits)[:12])
