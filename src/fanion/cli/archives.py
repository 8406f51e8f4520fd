"""The commands that write, read and check one campaign's archive."""

import json
from pathlib import Path
from typing import Annotated

import typer

from fanion.cli.data_folder import USUAL_DATA, Data, require_a_place, require_campaigns, start
from fanion.cli.rules_and_lists import AsJson
from fanion.engine import Refusal, say
from fanion.formats import archives as files


def export(campaign_id: Annotated[str, typer.Argument(metavar="ID")], file: Path, data: Data = USUAL_DATA) -> None:
    """Write a campaign, with every secret, to an archive. Its journal says so in public."""
    require_campaigns(data)
    require_a_place(file)
    start(data)
    from fanion.store.models import Campaign
    from fanion.store.operations import archives

    if not (campaign := Campaign.objects.filter(pk=campaign_id.lower()).first()):
        known = [f"{pk} ({name})" for pk, name in Campaign.objects.values_list("pk", "name")[:20]]
        raise Refusal(say("No campaign has the id “{id}”. Those here: {known}.", id=campaign_id, known=known or "none"))
    unfinished = file.with_name(f"{file.name}.part")
    try:
        with unfinished.open("wb") as stream:
            archives.export(campaign, stream)
        unfinished.replace(file)
    finally:
        unfinished.unlink(missing_ok=True)
    print(f"{campaign.name} is in {file}.")


def import_(file: Path, data: Data = USUAL_DATA, as_json: AsJson = False) -> None:
    """Take up a campaign from a full archive. The host's account organises it."""
    with file.open("rb") as stream:
        archive = files.read(stream)
        files.require_whole(archive)
        start(data)
        from django.contrib.auth.models import User

        from fanion.store.operations.importing import import_archive

        campaign = import_archive(archive, User.objects.filter(is_staff=True))
    print(json.dumps({"id": campaign.pk}) if as_json else f"{campaign.name} is at /c/{campaign.pk}/ on this server.")


def verify(
    file: Path,
    known_hash: Annotated[
        str, typer.Option("--hash", help="A hash from a bulletin, which the journal must hold.")
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Check an archive's journal and dice. It needs no server, and exits with 1 at the first bad entry."""
    with file.open("rb") as stream:
        audit = files.read(stream, files.clean_hash(known_hash)).audit
    if as_json:
        names = ("entries", "head", "checked", "unchecked", "real", "anchor", "erased_in")
        return print(json.dumps({name: getattr(audit, name) for name in names}))
    print(f"The {audit.entries} entries are whole and in order. The last has the hash {audit.head}.")
    print(f"Rolls: {audit.checked} match their seeds, {audit.unchecked} wait for theirs, {audit.real} were real dice.")
    if audit.erased_in:
        print(
            f"Your hash was that of entry {audit.anchor}. An erasure followed: entry {audit.erased_in} replaced a "
            "player's words, and sealed the journal again."
        )
    elif audit.anchor:
        print(f"Your hash is that of entry {audit.anchor}: nothing up to it has changed.")
