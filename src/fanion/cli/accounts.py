"""The commands that get an organiser back in, and that clear deleted data out of the database's file."""

from typing import Annotated

import typer

from fanion.cli.data_folder import USUAL_DATA, Data, require_campaigns, start
from fanion.engine import Refusal, say


def password(
    name: Annotated[str, typer.Argument(help="The account. Leave it out to list them.")] = "",
    data: Data = USUAL_DATA,
    public_url: Annotated[str, typer.Option(envvar="FANION_PUBLIC_URL", help="The server's address.")] = "",
) -> None:
    """Print a one-time link at which an organiser chooses a new password."""
    require_campaigns(data)
    start(data)
    from fanion.store.people import accounts
    from fanion.web.accounts import passwords
    from fanion.web.site import addresses

    known = {account.username: account for account in accounts.with_passwords()}
    if not known:
        raise Refusal(say("There is no account yet. Open the link that “fanion serve” printed when it started."))
    if not name:
        print("Run this again with one of these names:", *known, sep="\n  ")
        return
    if name not in known:
        raise Refusal(say("No account is called {name}. There are: {names}.", name=name, names=", ".join(known)))
    address = addresses.clean(public_url) if public_url else addresses.configured()
    print(f"While Fanion is serving, open this link to choose a password for {name}. It works once, within a day.")
    print((address or "http://127.0.0.1:8000") + passwords.reset_path(known[name]))
    if not address:
        print("If you reach Fanion at another address, put it in place of http://127.0.0.1:8000.")


def wipe(data: Data = USUAL_DATA) -> None:
    """Clear what was erased or deleted out of the SQLite file, if Fanion could not do so at the time."""
    require_campaigns(data)
    start(data)
    from django.db import connection

    from fanion.store.people.wiping import wipe_deleted

    if connection.vendor != "sqlite":
        raise Refusal(say("On PostgreSQL, have its administrator run VACUUM FULL instead."))
    if not wipe_deleted():
        raise Refusal(say("The file is busy, or the disk has no room for a copy of it. Free some, and try again."))
    print("The database's file holds nothing that was erased or deleted.")
