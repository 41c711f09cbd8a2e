"""Finds the commands, and turns errors into messages and exit statuses."""

import importlib
import os
import pkgutil
import signal
import sys
from typing import Annotated, NoReturn

import typer

from cyclelock_reports.errors import ReportError
from cyclelock_runners import __version__
from cyclelock_runners.errors import BoardFault, InputError

from . import commands
from .console import say
from .errors import Failure


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"cyclelock {__version__}")
        raise typer.Exit


def _top(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Reproducible benchmarks of cryptographic code on small devices."""


def make_app(first_argument: str | None) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_top)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    # Importing only the command at hand keeps the others' libraries out of the start-up time.
    for name in [first_argument] if first_argument in names else names:
        module = importlib.import_module(f"{commands.__name__}.{name}")
        app.command(name)(getattr(module, f"{name}_", None) or getattr(module, name))
    return app


def _stop(message: object, status: int) -> NoReturn:
    say(f"cyclelock: {message}")
    sys.exit(status)


def _repeat_dropped_interrupt(dropped: "sys.UnraisableHookArgs") -> None:
    """Python drops a Ctrl-C that lands in a finaliser, or in a hook around `fork`."""
    if dropped.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(dropped)
        return
    # A moment later, since this function would drop it too.
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.01)


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.unraisablehook = _repeat_dropped_interrupt
    try:
        make_app(next(iter(sys.argv[1:]), None))(prog_name="cyclelock")
    except (Failure, ReportError) as error:
        _stop(error, error.exit_status)
    except InputError as error:
        _stop(error, 2)
    except BoardFault as error:
        _stop(error, 1)
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        _stop(f"{place}{error.strerror or error}", 1)
