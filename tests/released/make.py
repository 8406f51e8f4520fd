"""Writes a format's fixtures, once, as it is released: `python -m tests.released.make tests/released/format-2`."""

import sys
import tempfile
from pathlib import Path

from fanion.web import installation


def main(folder):
    from django.contrib.auth.models import User

    from fanion.engine.rulesets import find_ruleset
    from fanion.store import archives, backups, club_maps, house_rules, stories
    from tests.club import play_on, played_by_bots
    from tests.web.reading import jpeg

    folder.mkdir()
    for name in ("callistrae", "amjh", "cerberus", "cybion", "coe"):
        club = played_by_bots(name, 30)
        while not _in_mid_turn(club):
            assert not club.game.over
            play_on(club, 1, seed=club.campaign.version)
        stories.set_portrait(club.campaign, "p1", ("portrait", jpeg()))
        with (folder / f"{name}.zip").open("wb") as file:
            archives.export(club.campaign, file)
        if (rules := find_ruleset(name)).maps:
            club_maps.create(User.objects.get(), name.title(), rules, 4, rules.maps.generate(4, 1, "fr"))
    house_rules.save(User.objects.get(), "callistrae", "Rich", {"hex_yield": 2})
    backups.save(folder / "backup.zip")


def _in_mid_turn(club):
    """With one battle over and another under way, where there are battles."""
    game = club.game
    return game.ruleset.tabletop or (club.campaign.past_battles.exists() and game.ruleset.battles(game.view()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        installation.start(Path(data))
        main(Path(sys.argv[1]))
