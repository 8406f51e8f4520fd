"""The longer forms, filled in on a phone in French."""

from playwright.sync_api import expect


def test_one_basket_builds_an_outpost_and_raises_a_fad_in_it(club, player):
    home = club.land().hex_of("p1")
    club.play("organiser", "award", seat="p1", pr=9, why="Painting")
    club.play("p1", "initiative")
    ada = player("p1", language="fr")
    ada.press("Ouvrir le panier")
    ada.click("Lever une force")
    ada.page.get_by_label("FAD, dans un avant-poste").check()
    expect(ada.sheet).to_contain_text("Il faut à une FAD un de vos avant-postes")
    ada.look("no-outpost")
    ada.click("Bâtir sur une case")
    ada.page.get_by_label("Avant-poste 3").check()
    ada.tap(home)
    ada.page.locator("[name='forces.0.hex']").select_option(home)
    ada.page.locator("[name='forces.0.units.0.name']").fill("Milice")
    ada.page.locator("[name='forces.0.units.0.points']").fill("55")
    expect(ada.sheet).to_contain_text("10 − 9 = 1")
    ada.page.locator("#basket summary").click()
    ada.look("basket")
    ada.press("Valider l’entretien")
    expect(ada.page.locator("#done")).to_contain_text(f"lève la FAD 1 en {home}")


def test_a_list_is_pasted(club, player):
    ada = player("p1", language="fr")
    ada.press()
    ada.page.get_by_text("Coller une liste").click()
    ada.page.locator("#pasted").fill("Capitaine (100 pts)\nFusiliers (200 pts)\nÉclaireurs")
    ada.look("pasting")
    ada.click("La lire")
    expect(ada.page.locator("[name='units.1.name']")).to_have_value("Fusiliers")
    expect(ada.page.locator("#decision")).to_contain_text("La ligne 3 n’a pas de points")
    ada.look("pasted")


def test_a_withdrawal_made_with_real_dice_is_labelled_and_fills_in_the_report(club, player):
    club.fight()
    ada = player("p1", language="fr")
    ada.click("Feuille de bataille", "link")
    ada.click("Tenter un repli stratégique", "link")
    ada.page.locator(".real-dice summary").click()
    ada.page.get_by_label("Dé 1").get_by_label("4").check()
    ada.page.get_by_label("Dé 2").get_by_label("5").check()
    ada.look("withdrawal")
    ada.press("Noter ce jet")
    expect(ada.page.locator("#done")).to_contain_text("vrais dés")
    ada.look("withdrawn")
    ada.press("Noter le résultat")
    expect(ada.page.get_by_label("Repli d’Ada")).to_be_checked()
    expect(ada.sheet).to_contain_text("Victoire de Bo")
