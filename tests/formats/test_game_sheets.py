from datetime import date

import pytest

from fanion.engine import Refusal
from fanion.engine.basics.wording import Wording
from fanion.formats.game_sheets.reading import read_tables
from fanion.formats.game_sheets.tables import find_tables
from fanion.formats.names import look_alike
from tests.formats.test_sheets import ods, xlsx

pytestmark = pytest.mark.rule("HOM-30")
TODAY, DAY, WORD = date(2026, 6, 1), date(2026, 3, 14), Wording("en")


def read(data, known=(), **answers):
    tables = find_tables(data.encode() if isinstance(data, str) else data, "", [])
    return read_tables(tables, TODAY, {f"{name}-0": value for name, value in answers.items()}, known)


def games(data, **options):
    reading = read(data, **options)
    assert reading.is_complete, reading.fault and WORD(reading.fault.message)
    return [(game.day, game.first, game.second, game.result, game.scores) for game in reading.games]


ROWS = [["Date", "Player 1", "Player 2", "Score 1", "Score 2"], ["2026-03-14", "Inès", "Bo", 20, 45]]


@pytest.mark.parametrize(
    "data",
    [
        "Date,Player 1,Player 2,Score\n2026-03-14,Inès,Bo,20-45",
        "Ligue 2026;;;\n\nRÉSULTAT;Joueur B;joueur a;DATE\n;;;\n20 à 45;Bo;Inès;14/03/2026\n".encode("cp1252"),
        "Day\tPlayer\tVP\tOpponent\tVP\n3/14/26\tInès\t20\tBo\t45.0",
        "Joué le;J1;J2;Vainqueur;Score vainqueur;Score perdant\n14 mars 2026;Inès;Bo;bo;45;20",
        "Timestamp,Home,Home score,Away score,Away,Points\n2026/03/14 8:15 PM,Inès,20,4.5E+01,Bo,2000",
        "Date;Attaquant;Défenseur;V/N/D\n14.03.2026;Inès;Bo;Défaite (20–45)\nTotal;;;",
        xlsx(ROWS),
        ods(ROWS),
    ],
    ids=range(8),
)
def test_one_game_as_clubs_write_it(data):
    assert games(data) == [(DAY, ["Inès"], ["Bo"], "lost", [20, 45])]


@pytest.mark.parametrize(
    "written",
    [
        *("2026-03-14 00:00:00", "2026-03-14T19:30:00Z", "20260314", "46095", "14-Mar-26", "14/3", "sam. 14 mars"),
        *("Saturday, March 14th, 2026", "le 14/03/2026 à 20h30", "Mar 14"),
    ],
)
def test_a_day_as_people_and_spreadsheets_write_it(written):
    assert games(f"Date;Winner;Loser\n{written};Ada;Bo")[0][0] == DAY


def test_the_whole_column_says_whether_the_day_comes_first_or_else_the_organiser_does():
    sheet = "Date;Winner;Loser\n03/04/2026;Ada;Bo\n"
    assert games(sheet + "13/01/2026;Ada;Bo")[1][0] == date(2026, 4, 3)
    assert games(sheet + "01/13/2026;Ada;Bo")[1][0] == date(2026, 3, 4)
    unsure = read(sheet)
    assert (unsure.is_complete, unsure.games) == (False, [])
    assert [WORD(option.label) for option in unsure.questions[0].options] == ["3 April", "4 March"]
    assert games(sheet, order="month")[0][0] == date(2026, 3, 4)


@pytest.mark.parametrize(("beside", "meaning"), [("W", "draw"), ("L", "draw"), ("V", "lost"), ("n", "lost")])
def test_the_other_letters_say_what_d_means_and_the_page_is_told(beside, meaning):
    reading = read(f"Player,Opponent,Result\nAda,Bo,D\nAda,Cy,{beside}")
    assert (reading.games[0].result, reading.questions[0].answer) == (meaning, meaning)


@pytest.mark.parametrize("others", ["", "\nAda,Cy,W\nBo,Cy,N"])
def test_a_d_that_nothing_explains_is_asked_about(others):
    sheet = f"Joueur,Adversaire,Résultat\nAda,Bo,D{others}"
    assert not read(sheet).is_complete
    assert [games(sheet, d=meaning)[0][3] for meaning in ("draw", "lost")] == ["draw", "lost"]


@pytest.mark.parametrize(
    ("cell", "result"),
    [
        *[(cell, "won") for cell in ("1-0", "ADA", "Victoire d’Ada", "Major victory", "Player 1")],
        *[(cell, "lost") for cell in ("0-1", "Bo wins", "Perdu", "2")],
        *[(cell, "draw") for cell in ("½-½", "0,5-0,5", "Match nul", "Égalité", "=")],
    ],
)
def test_a_result_with_no_score(cell, result):
    assert games(f"Player 1;Player 2;Result\nAda;Bo;{cell}")[0][3:] == (result, [])


def test_doubles_guests_and_names_that_only_look_like_doubles():
    sheet = "Side A;Side B;Winner\nAda & Bo;Cy et Di;Di\nRock & Roll;Ada;Ada\nInvité;Ada;Ada"
    assert [game[1:4] for game in games(sheet, known=["rock & roll"])] == [
        (["Ada", "Bo"], ["Cy", "Di"], "lost"),
        (["Rock & Roll"], ["Ada"], "lost"),
        (["Ada"], [], "won"),
    ]


def test_rows_with_no_game_are_named_and_odd_games_pointed_out():
    rows = "Round 1;;;;\n;Ada;Bo;;\n;Cy;Bye;W;\n2026-03-14;Ada;Bo;L;45-20\n2026-03-14;Ada;Bo;L;45-20"
    reading = read(f"Date;Player;Opponent;Result;Score\n{rows}")
    assert [WORD(cause)[:16] for cause in reading.left_out] == [
        "Row 2: it does n",
        "Row 3: it has no",
        "Row 4: it does n",
    ]
    twice, upset = map(WORD, reading.remarks)
    assert twice.startswith("Row 6: it is the same")
    assert upset.startswith("Row 5: the winner has the lower score, in 2 games")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("31/02/2026;Ada;Bo;W;;", "Row 2: “31/02/2026” is not a day"),
        ("2027-01-01;Ada;Bo;W;;", "Row 2: “2027-01-01” is in the future"),
        ("13/01/2026;Ada;Bo;W;;\n01/14/2026;Ada;Bo;W;;", "“01/14/2026” in row 3 has its month first"),
        (";Ada;Bo;Cy;;", "Row 2: “Cy” is not a result"),
        (";Ada;Bo;2026-01-03;;", "Row 2: the spreadsheet has turned a score into the date"),
        (";Ada;Bo;;45;", "Row 2: it gives the score of only one side"),
        (";Ada;Bo;;4,5;2", "Row 2: “4,5” is not a score"),
        (";Ada;Victoire;Victoire;;", "Row 2: “Victoire” is both a result and a player"),
        (";Ada;Bo;1;;\n;Ada;Bo;0;;", "Row 3: “0” is not a result"),
    ],
)
def test_what_cannot_be_read_names_its_row_and_cause(rows, message):
    assert message in WORD(read(f"Date;Player 1;Player 2;Result;Score 1;Score 2\n{rows}").fault.message)


def test_a_third_player_is_never_dropped_in_silence():
    assert "more than two columns" in WORD(read("P1,P2,P3,Winner\nAda,Bo,Cy,Ada").fault.message)


def test_a_list_of_players():
    reading = read("Armée;Prénom;Nom;Équipe\nOrks;Inès;Roy;Rouge")
    assert [(each.name, each.team, each.faction) for each in reading.players] == [("Inès Roy", "Rouge", "Orks")]


def test_cells_with_no_headings_are_refused():
    with pytest.raises(Refusal, match="No row of headings"):
        read("Ada,Bo,45-20")


@pytest.mark.parametrize(
    ("name", "twin"), [("Maele", "Maëlle"), ("Ada L.", "Ada"), ("Hguo", "Hugo"), ("Bot 2", None), ("Priya", None)]
)
def test_spellings_that_may_be_one_name(name, twin):
    assert look_alike(name, ["Ada", "Maëlle", "Hugo", "Bot 1"]) == twin
