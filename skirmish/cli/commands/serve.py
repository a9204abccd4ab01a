"""`skirmish serve`: the graph-paper table, in a browser."""

import secrets
import socket
import sys
from contextlib import suppress
from threading import Thread
from typing import Annotated

import typer
from typer import Option

from skirmish.cli.console import ascii_only, console, warn
from skirmish.errors import InputError
from skirmish.home import store_path
from skirmish.store import DamagedError, open_store

app = typer.Typer()

_EXAMPLES = """\
\b
Examples:
  skirmish serve                    play in a browser on this machine
  skirmish serve --port 9000 --no-open
  skirmish serve --host 0.0.0.0     and on a phone at home, by a link or QR code
"""


@app.command(epilog=_EXAMPLES)
def serve(
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 is any free port.")] = 8987,
    host: Annotated[
        str, Option(metavar="H", help="The address to listen on. Any other needs a token.")
    ] = "127.0.0.1",
    with_token: Annotated[
        bool, Option("--token", help="Need a token even on this machine.")
    ] = False,
    no_open: Annotated[bool, Option("--no-open", help="Do not open a browser.")] = False,
) -> None:
    """Play in a browser, on squared paper. Games and warbands are the terminal's own."""
    import webbrowser

    # FastAPI is slow to import.
    from skirmish.web.guard import LOOPBACK, Access
    from skirmish.web.server import addresses, link, listen, server_for

    if not (host := host.strip().lower()):
        raise InputError("--host needs an address, such as 0.0.0.0")
    path = store_path()
    try:
        with open_store(path).writing():
            pass
    except DamagedError as error:
        warn(f"{error} The first page says what can be done.")
    token = secrets.token_urlsafe(16) if with_token or host not in LOOPBACK else None
    with listen(host, port) as listener:
        places, machine = addresses(host) or [host], socket.gethostname().lower()
        names = {*places, machine, f"{machine}.local"} if token else set()
        server = server_for(path, Access(LOOPBACK | names, token))
        links = [link(place, listener.getsockname()[1], token) for place in places]
        _announce(links, with_code=token is not None)
        if sys.stdout.isatty() and not no_open:
            Thread(target=webbrowser.open, args=[links[-1]], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _announce(links: list[str], with_code: bool) -> None:
    screen = console()
    screen.print("The table is laid at", *(f"  {each}" for each in links), sep="\n", soft_wrap=True)
    if with_code:
        import segno

        # Blocks are not in every console's letters, but any can colour a space.
        if screen.is_terminal or not ascii_only(screen):
            segno.make_qr(links[0]).terminal(sys.stdout, border=2, compact=not ascii_only(screen))
        screen.print("Whoever has the link can play and change your games, so keep it at home.")
    screen.print("Every click is saved. Press Ctrl-C to stop.")
    sys.stdout.flush()
