from tests.club import Club

_LOADED = """async () => {
    await document.fonts.ready;
    const loaded = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
    return Object.fromEntries(loaded.map(each => [each.name, each.transferSize]));
}"""


def test_a_first_visit_to_the_heaviest_map_transfers_under_100_kb(visitor):
    club = Club.found("Limen", "cerberus", players=6, public=True)
    page = visitor(language="fr").page
    page.goto(club.url())
    sizes = page.evaluate(_LOADED)
    assert any(name.endswith(".woff2") for name in sizes) and all(sizes.values())
    assert sum(sizes.values()) <= 100_000, sizes
