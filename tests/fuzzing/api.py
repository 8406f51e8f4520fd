"""`make fuzz-api`: schemathesis against a server of its own on loopback, with a seat's token and without."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from fanion.web.server import installation
from tests.processes import serving

os.environ.pop("DATABASE_URL", None)
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def configuration(club, invitation):
    """Mostly real ids, so that requests get past the door."""
    decisions = [decision.id for decision in club.game.decisions("p1")]
    return f"""
[dictionaries]
campaigns.values = ["{club.id}"]
invitations.values = ["{invitation}"]
decisions.values = {decisions}

[parameters]
"path.campaign_id" = {{ dictionary = "campaigns", probability = 0.9 }}
"path.code" = {{ dictionary = "invitations", probability = 0.9 }}
"body.decision" = {{ dictionary = "decisions", probability = 0.8 }}
"""


def main(folder):
    installation.start(folder)
    from fanion.store.people import seat_holders
    from tests.club import Club

    club = Club.found(claimed=3, public=True)
    (folder / "schemathesis.toml").write_text(configuration(club, club.seat("p4").invitation))
    token = seat_holders.new_token(club.seat("p1"))
    with serving("serve", "--data", str(folder)) as (site, _):
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{site}/api/v1/openapi.json"]
        command += ["--checks", CHECKS, "--seed", "1", "--max-examples", "30", "--max-redirects", "0", *sys.argv[1:]]
        callers = (["--header", f"Authorization: Bearer {token}"], [])
        return max([subprocess.run(command + caller, cwd=folder).returncode for caller in callers])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
