import io
import re

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

import fanion
from fanion.engine.ruleset.installed import find_ruleset
from fanion.formats.settings_files import read_settings
from fanion.store.campaigns import loading
from fanion.store.library import club_maps
from fanion.store.models import Campaign, ClubMap
from tests.formats.test_tiled import csv, tmx


@pytest.fixture
def olive(client, db):
    client.force_login(User.objects.create_user("olive"))
    return client


def start(client, ruleset="callistrae", source="empty", **more):
    data = {"name": "Isle", "ruleset": ruleset, "players": 3, "source": source, "_confirm": 1}
    return client.post("/maps/new", data | more)


def stored():
    return club_maps.sketch_of(ClubMap.objects.get())


def edit(client, *actions, **data):
    return client.post(f"/maps/{ClubMap.objects.get().pk}/", {"_do": actions} | data)


def red_picture(colour="red"):
    Image.new("RGB", (300, 300), colour).save(file := io.BytesIO(), "PNG")
    return SimpleUploadedFile("isle.png", file.getvalue())


def test_strokes_that_are_sent_twice_count_once(olive):
    start(olive)
    edit(olive, "stroke:start:B2", _key="page")
    edit(olive, "stroke:start:B2", "stroke:forest:C2,Z99", _key="page")
    assert {place: (cell["start"], cell["terrain"]) for place, cell in stored().cells.items()} == {
        "B2": (True, "plain"),
        "C2": (False, "forest"),
    }


def tab(page):
    """The hidden inputs with which a page posts."""
    return dict(re.findall(r'name="(_key|_shown|_place)" value="([^"]*)"', page.text))


def test_a_second_tab_neither_rolls_the_map_back_nor_writes_the_fields_that_it_left_alone(olive):
    start(olive)
    second = tab(edit(olive, "stroke:plain:A1", "tap:A1"))
    untouched = {"cell.name": "", "map.name": "Isle", "map.players": "3"}
    edit(olive, "stroke:hills:B2", **tab(edit(olive, "tap:A1")), **untouched | {"cell.name": "Mine", "map.name": "Ys"})
    edit(olive, _tool="forest", **second, **untouched)
    edit(olive, "stroke:forest:C3", **second, **untouched | {"map.players": "4"})
    assert (list(stored().cells), stored().cells["A1"]["name"]) == (["A1", "B2", "C3"], "Mine")
    assert ClubMap.objects.values_list("name", "players").get() == ("Ys", 4)
    edit(olive, "undo")
    assert list(stored().cells) == ["A1", "B2"]


def test_undo_brings_back_a_replaced_picture(olive):
    url = start(olive).url

    def colour():
        return [part > 128 for part in Image.open(io.BytesIO(olive.get(f"{url}picture.jpg").content)).getpixel((0, 0))]

    edit(olive, _picture=red_picture())
    edit(olive, _picture=red_picture("blue"))
    edit(olive, "undo")
    assert colour() == [True, False, False]
    edit(olive, "redo")
    assert colour() == [False, False, True]


def test_undo_and_redo_go_step_by_step(olive):
    start(olive)
    for place in ("A1", "A2", "A3"):
        edit(olive, f"stroke:hills:{place}")
    edit(olive, "undo", "undo")
    assert list(stored().cells) == ["A1"]
    edit(olive, "redo")
    assert list(stored().cells) == ["A1", "A2"]


def test_room_to_the_left_moves_the_cells_and_their_picture_together(olive):
    start(olive, "amjh")
    edit(olive, "stroke:hills:A1", _picture=red_picture())
    before = stored().backdrop
    edit(olive, "room:left")
    assert (list(stored().cells), stored().backdrop.x - before.x) == (["C1"], 2 * 112)


def test_a_mistyped_detail_stays_on_screen_and_the_others_are_kept(olive):
    start(olive)
    edit(olive, "stroke:special:A1")
    typed = {"cell.name": "Mine", "cell.special": "1", "cell.yields": "lots"}
    page = edit(olive, "tap:B1", _place="A1", **typed).text
    assert 'value="lots"' in page and "is not a whole number from 0 to 99" in page
    assert stored().cells["A1"]["name"] == "Mine"


@pytest.mark.parametrize(
    ("ruleset", "data", "cause"),
    [
        ("callistrae", tmx(csv(1), size=(1, 1)), "made of squares"),
        ("amjh", tmx(csv(*[1] * 65), size=(65, 1)), "65 cells by 1, and the limit is 64"),
        ("amjh", b"Captain;100", "not a Tiled map"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_and_the_name_kept(olive, ruleset, data, cause):
    page = start(olive, ruleset, "tiled", _tiled=SimpleUploadedFile("map.tmx", data)).text
    assert cause in page and 'value="Isle"' in page
    assert not ClubMap.objects.exists()


@pytest.mark.parametrize("ruleset", ["callistrae", "amjh", "cerberus", "cybion"])
def test_a_mangled_post_changes_nothing_and_the_map_downloads_as_svg(olive, ruleset):
    url, before = start(olive, ruleset, "generated").url, stored()
    for action in ("tap:", "stroke:", "stroke:road:x,y", "room:x", "picture:fit", "picture:1,x", "show:r99", "undo"):
        assert edit(olive, action, _place="?", _planet="r77", _shown="-1").status_code == 200
    assert stored() == before
    svg = olive.get(f"{url}map.svg").text
    assert svg.startswith("<svg") and "var(" not in re.sub("<style>.*</style>", "", svg, flags=re.S)


def test_the_png_shows_the_picture_under_the_grid(olive):
    url = start(olive).url
    edit(olive, "stroke:plain:A1,L9", _picture=red_picture())
    with Image.open(io.BytesIO(olive.get(f"{url}map.png").content)) as png:
        red, green, _ = png.convert("RGB").getpixel((png.width // 2, png.height // 2))
    assert red > 200 > 50 > green


def test_a_map_is_its_owners_alone(olive):
    url = start(olive).url
    olive.force_login(User.objects.create_user("rival"))
    replies = [olive.post(url + rest) for rest in ("", "copy", "delete", "picture.jpg", "map.svg")]
    assert {reply.status_code for reply in replies} == {404}
    assert "Isle" not in olive.get("/maps/").text


@pytest.mark.parametrize("ruleset", ["callistrae", "amjh", "cerberus", "cybion"])
def test_a_chosen_map_goes_into_the_campaign_and_into_its_house_rules_file(olive, ruleset, time):
    start(olive, ruleset, "generated")
    rules, saved = find_ruleset(ruleset), ClubMap.objects.get()
    edit(olive, f"stroke:erase:{next(iter(stored().cells))}")
    drawn = fanion.new_game(rules, 4, settings=club_maps.settings_of(ClubMap.objects.get()))
    asked = {"name": "Own", "ruleset": ruleset, "players": 4, "_own_map": saved.pk}
    from_file = fanion.new_game(rules, 4, settings=read_settings(olive.post("/new", asked | {"_download": 1}).content))
    olive.post("/new", asked | {"_confirm": 1})
    games = (drawn, from_file, loading.open_game(Campaign.objects.get()))
    first, *others = ([cell.place for cell in rules.scene(game.view()).cells] for game in games)
    assert others == [first, first]
