"""A camp's messages in its war room."""

import re

from tests.club import Club


def test_older_messages_are_a_link_away(db, time, browser_of):
    club = Club.found("Limen", "cerberus", players=6)
    for n in range(45):
        club.play("p1", "room", note=f"Message number {n}.")
    mate, url = browser_of("p2", club), club.url("room/")
    latest = mate.get(url).text
    older = mate.get(url + re.search(r'href="(\?before=\d+)#messages">Older messages', latest)[1]).text
    numbers = [[int(n) for n in re.findall(r"Message number (\d+)", page)] for page in (latest, older)]
    assert numbers == [list(range(44, 4, -1)), [4, 3, 2, 1, 0]]
    assert ("Latest messages" in older, "Older messages" in older) == (True, False)
