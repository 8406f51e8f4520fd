"""COE by tapping alone: a whole battle on two phones, and another on one."""

import re

import pytest
from playwright.sync_api import expect

from fanion.store.people import tabletop_battles
from tests.browser.visitor import DESKTOP

ADA = [("Hoplites", 240, 24, 8, "infantry", "close"), ("Peltastes", 125, 12, 7, "infantry", "open")]
ADA += [("Bombarde", 90, 3, 6, "artillery", None)]
BO = [("Immortals", 300, 20, 8, "infantry", "close"), ("Horse archers", 150, 8, 7, "light_cavalry", "skirmish")]


@pytest.fixture(autouse=True)
def guests(site):
    tabletop_battles.let_guests_start(allowed=True)


@pytest.mark.long
def test_a_whole_battle_on_two_phones(visitor):
    ada, bo = visitor(language="fr"), visitor(theme="light")
    ada.page.goto("/")
    ada.click("Lancer une bataille", "link")
    ada.page.locator("#f-player").fill("Ada")
    ada.page.locator("#f-name").fill("Le gué d’Ilmessa")
    ada.page.locator("#house > summary").click()
    ada.page.get_by_label("Tours", exact=True).fill("3")
    ada.look("coe-new")
    ada.press()
    ada.look("coe-invitation")
    bo.claim("Bo", ada.page.locator("#invitation .copyable input").input_value())
    muster(ada, "Thessaliens", "Kallias", ADA)
    muster(bo, "Persians", "Orodes", BO)

    lay_the_table(ada, bo)
    keep_secrets(ada, bo)
    deploy(ada, bo)
    fight(ada, bo)

    # Bo's army is worth 30 + 15 + 25, so Ada needs 35. She has 7.5, and 20 for the baggage, which frees the hostages.
    expect(ada.page.locator("#aids")).to_contain_text(
        re.compile("57,5.PV.*Objectif atteint.*Libérer les otages", re.DOTALL)
    )
    ada.look("coe-report")
    friend = visitor(device=DESKTOP)
    friend.page.goto(ada.page.get_by_label("Lien vers ce rapport").input_value())
    expect(friend.order).to_contain_text("Ada wins")
    expect(friend.page.locator("#aids")).to_contain_text("Objective not met: Hold")
    friend.look("coe-report-desktop")
    assert len(re.findall(rb"/Type /Page\b", friend.page.pdf(format="A4"))) == 1


def lay_the_table(ada, bo):
    real_dice(ada, "Vrais dés", {"p1": [6], "p2": [1]}, shot="coe-initiative")
    real_dice(ada, "Vrais dés", {"dice": [5]})
    ada.press("Choisissez la saison")
    ada.page.get_by_label("Automne").check()
    ada.press("Valider la saison")
    ada.press("Choisir les décors")
    ada.page.get_by_label("Colline douce").fill("1")
    ada.look("coe-terrain")
    ada.press("Choisir 2 décors")
    bo.press("Pick the terrain")
    for piece, count in {"Fields": "2", "Marsh": "1", "River": "1"}.items():
        bo.page.get_by_label(piece).fill(count)
    bo.press("Pick 4 pieces")

    ada.press("Choisir")
    ada.press("Ada commence")
    for own, theirs in ((4, 1), (5, 2), (5, 5)):
        scout(ada, own)
        scout(bo, theirs)
    real_dice(bo, "Use real dice", {"p1": [5, 2], "p2": [3]})
    expect(bo.page.locator("#news")).to_contain_text("5 beats 3: Ada holds it")
    bo.look("coe-patrol")

    ada.press("Choisir")
    ada.press("Ada commence")
    ada.press("Le placer")
    drag(ada, (30, 30), (100, 45))
    expect(ada.sheet).to_contain_text("à 80 cm de la droite, à 45 cm du bord proche")
    ada.look("coe-place")
    ada.press("Le placer en zone 5")
    for person, piece, spot in (
        (bo, "River", (150, 30)),
        (ada, "Colline douce", (25, 20)),
        (bo, "Leave empty", (90, 30)),
    ):
        expect(person.page.locator(".btn")).to_contain_text(re.compile("Place it|Le placer"))
        touch(person, spot)
        person.page.get_by_label(piece).check()
        person.press()
    ada.press("Choisir une zone")
    set_dice(ada, {"p1": [2], "p2": [4]})
    ada.press()
    bo.press("Choose")
    bo.page.get_by_label("Marsh").check()
    bo.press("Hand it to your opponent")
    ada.press("Le placer")
    ada.press("Le placer en zone 3")
    real_dice(ada, "Vrais dés", {"p1": [3], "p2": [3]})
    for _ in ("who plays first", "whose baggage"):
        ada.press("Choisir")
        ada.press("Ada commence")
    ada.press("Placez vos bagages")
    touch(ada, (8, 40))
    expect(ada.sheet).to_contain_text("à 0 cm de la gauche, à 40 cm du bord proche")
    ada.look("coe-baggage")
    ada.press()
    bo.press("Place your baggage")
    bo.press("Place the baggage")
    expect(bo.page.locator("#aids")).to_contain_text("Wood: 80 cm from the left, 45 cm from the far edge")


def keep_secrets(ada, bo):
    real_dice(ada, "Vrais dés", {"dice": [6, 5]})
    ada.press("Lisez")
    ada.page.get_by_label("Libérer les otages").check()
    ada.look("coe-objective")
    ada.press("Le garder secret")
    real_dice(bo, "Use real dice", {"dice": [1, 2]})
    bo.press("Read your secret objective")
    bo.press("Keep it secret")

    ada.press("Choisir en secret")
    ada.page.get_by_label("Peltastes").check()
    ada.page.get_by_label("Tendre une embuscade").check()
    ada.press("Poser les jetons")
    bo.press("Choose in secret")
    for troop in ("Orodes", "Horse archers"):
        bo.page.get_by_label(troop).check()
    bo.page.get_by_label("Left flank").check()
    bo.look("coe-tokens")
    bo.press("Lay the tokens face down")
    ada.click("Objectif", "link")
    expect(ada.page.locator("#secrets")).to_contain_text(re.compile("otages.*Embuscade.*Face cachée", re.DOTALL))
    assert not re.search("Flanc gauche|Tenir", ada.page.content())
    ada.look("coe-secrets")
    ada.click("Table", "link")


def deploy(ada, bo):
    ada.press("Choisir")
    ada.press("Ada commence")
    expect(ada.order).to_contain_text("Bombarde")
    ada.look("coe-waves")
    for person, label in ((ada, "C’est posé"), (ada, "C’est posé"), (bo, "They are on the table")):
        person.press(label)
    ada.press("mouvement gratuit")
    ada.page.get_by_label("Hoplites").check()
    ada.press("C’est posé")


def fight(ada, bo):
    ada.look("coe-game")
    ada.click("Tirer : Bombarde", "link")
    set_dice(ada, {"shot": [3], "bounce": [2]})
    ada.look("coe-cannon")
    ada.press("Feu")
    expect(ada.page.locator("#news")).to_contain_text(re.compile("50 . 2,5 × 6 = 65 cm.*de 65 à 75 cm", re.DOTALL))
    ada.look("coe-shot")
    ada.click("Touches de boulet", "link")
    ada.page.get_by_label("Touches").fill("3")
    ada.press("Lancer")
    ada.press("Finir mon tour")

    expect(bo.order).to_contain_text("Play turn 1")
    real_dice(bo, "An enemy passes", {"dice": [4]})
    ada.press("Choisir")
    ada.page.get_by_label("Charger").check()
    ada.press()
    bo.press("End my turn")
    ada.press("Finir mon tour")
    expect(bo.order).to_contain_text("Play turn 2")
    bo.click("Call in held-back troops", "link")
    expect(bo.sheet).to_contain_text("8 or less")
    set_dice(bo, {"dice": [4, 4]})
    bo.look("coe-flank")
    bo.press("Roll")
    bo.press("End my turn")
    ada.press("Finir mon tour")
    expect(bo.page.locator("#news")).to_contain_text("flank march arrives")

    lose(ada, "Noter des pertes", "p2.p2-u1-halved")
    expect(bo.page.locator("#progress")).to_contain_text("15 / 35 VP")
    ada.click("Reprendre un coup", "link")
    ada.press("Demander à l’adversaire")
    bo.press("Answer")
    bo.look("coe-take-back")
    bo.press("Agree")
    expect(ada.page.locator("#progress")).to_contain_text("0 / 35 PV")
    lose(bo, "Enter losses", "p2.p2-u2-halved", shot="coe-losses")
    expect(ada.page.locator("#progress")).to_contain_text("7,5 / 35 PV")
    lose(ada, "Noter des pertes", "p2.looted")
    bo.press("Check the losses")
    bo.page.get_by_label("These losses are right").check()
    bo.look("coe-check-losses")
    bo.press("Confirm the losses")
    ada.press("Révéler le verdict")


@pytest.mark.long
def test_a_whole_battle_on_one_phone_shows_no_secret_without_its_cover(visitor):
    phone = visitor()
    start_together(phone)
    muster(phone, "Thessaliens", "Kallias", ADA)
    muster(phone, "Persians", "Orodes", BO)
    real_dice(phone, "Use real dice", {"p1": [6], "p2": [1]})
    phone.press("Roll")
    while "Roll your secret objective" not in phone.order.inner_text():
        take_the_usual(phone)

    for name, dice, objective in (("Ada", [5, 5], "Break through"), ("Bo", [3, 4], "End the line")):
        phone.click("Use real dice", "link")
        phone.press(f"I am {name}")
        set_dice(phone, {"dice": dice})
        phone.press("Roll in secret")
        phone.press("Read your secret objective")
        assert objective not in phone.page.content()
        phone.look("coe-cover")
        phone.press(f"I am {name}")
        expect(phone.sheet).to_contain_text(objective)
        phone.press("Keep it secret")
        phone.page.go_back()
        phone.settle()
        assert objective not in phone.page.content()
    while "Play turn 1" not in phone.order.inner_text():
        take_the_usual(phone)
    for tab in ("Armies", "Journal", "Objective"):
        phone.page.locator(".tabs").get_by_text(tab).click()
        phone.settle()
        assert not re.search("Break through|End the line|for your objective", phone.page.content())
    phone.click("Pass the phone to", "link")
    phone.press("show me")
    assert len(re.findall("Break through|End the line", phone.page.locator("#secrets").inner_text())) == 1
    phone.press("Hide it")

    phone.look("coe-game-shared")
    for _ in range(2):
        phone.press("End my turn")
    for name, claim in (("Ada", "Yes: I claim it"), ("Bo", "I claim nothing")):
        phone.press("Answer in secret")
        phone.press(f"I am {name}")
        phone.page.get_by_label(claim).check()
        phone.press()
        if name == "Ada":
            phone.press("Answer")
            phone.page.get_by_label("Yes, it is met").check()
            phone.press()
    phone.press("Reveal the verdict")
    expect(phone.order).to_contain_text("Ada wins")

    start_together(phone)
    phone.press("Enter your army")
    phone.click("Persians")
    expect(phone.sheet).to_contain_text("450 pts")


def start_together(phone):
    phone.page.goto("/battle/coe")
    phone.page.locator("#f-player").fill("Ada")
    phone.page.get_by_label("One phone for both").check()
    phone.page.get_by_label("Your opponent’s name").fill("Bo")
    phone.page.locator("#house > summary").click()
    phone.page.get_by_label("Turns", exact=True).fill("1")
    phone.press()


def take_the_usual(phone):
    """Presses the red button, after choosing what has no initial value."""
    page = phone.page
    if "Place a scout" in phone.order.inner_text():
        return scout(phone, 4 if "ADA" in phone.order.inner_text() else 1)
    more = re.search(r"Pick (\d) more", phone.order.inner_text())
    phone.press()
    if more:
        page.get_by_label("Fields").fill(more[1])
    while page.locator("form[data-live]").count():
        phone.press()


def muster(person, name, general, units):
    page = person.page
    person.press(re.compile("Enter your army|Saisissez votre armée"))
    character = {"general.name": general, "general.points": "0", "general.bonus": "1"}
    for field, value in {"name": name, "sv": "0", **character}.items():
        page.locator(f"[name='{field}']").fill(value)
    for n, (*figures, kind, order) in enumerate(units):
        if n:
            page.locator("#add-units").click()
        for field, value in zip(("name", "points", "models", "dl"), figures, strict=True):
            page.locator(f"[name='units.{n}.{field}']").fill(str(value))
        page.locator(f"[name='units.{n}.kind']").select_option(kind)
        if order:
            page.locator(f"[name='units.{n}.order'][value={order}]").check()
    person.look(f"coe-army-{general}")
    person.press()


def scout(person, zone):
    person.catch_up()
    expect(person.order).to_contain_text("scout (")
    person.page.locator(f"#at-zone{zone}").click()
    expect(person.page.locator("#confirm")).to_contain_text(f"zone {zone}")
    person.press()


def set_dice(person, dice):
    for field, faces in dice.items():
        box = person.page.locator(f"#dice-{field}")
        if not box.evaluate("box => box.open"):
            box.locator("summary").click()
        for n, face in enumerate(faces):
            box.locator(f"[name='{field}.{n}'][value='{face}']").check()


def real_dice(person, link, dice, shot=None):
    person.click(link, "link")
    set_dice(person, dice)
    if shot:
        person.look(shot)
    person.press()


def on_screen(person, spot):
    box = person.page.locator(".cloth").evaluate("cloth => { const m = cloth.getScreenCTM(); return [m.a, m.e, m.f] }")
    return box[1] + 3 * spot[0] * box[0], box[2] + 3 * (120 - spot[1]) * box[0]


def touch(person, spot):
    person.page.mouse.click(*on_screen(person, spot))
    person.settle()


def drag(person, start, end):
    mouse = person.page.mouse
    mouse.move(*on_screen(person, start))
    mouse.down()
    mouse.move(*on_screen(person, end), steps=4)
    mouse.up()
    person.settle()


def lose(person, link, box, shot=None):
    person.click(link, "link")
    person.page.locator(f"[id='f-{box}']").check()
    if shot:
        person.look(shot)
    person.press()
