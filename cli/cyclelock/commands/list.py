"""Lists what a farm defines."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated, Any

import typer

from .. import options
from ..console import say
from ..listing import print_rows
from ..options import Format
from ..sweep import WORTH_AN_ESTIMATE, Selectors, Sweep, describe_size


class Kind(StrEnum):
    PLATFORMS = "platforms"
    PRIMITIVES = "primitives"
    IMPLEMENTATIONS = "implementations"
    COMPILERS = "compilers"
    SWEEPS = "sweeps"
    IMAGES = "images"


COLUMNS = {
    Kind.PLATFORMS: ("name", "description", "flash", "ram", "clock_hz", "compilers", "fidelity"),
    Kind.PRIMITIVES: ("operation", "name", "title", "vectors", "implementations"),
    Kind.IMPLEMENTATIONS: (
        "operation",
        "primitive",
        "name",
        "origin",
        "version",
        "directory",
        "dependencies",
        "unsupported",
    ),
    Kind.COMPILERS: ("platform", "name", "version", "libc"),
    Kind.SWEEPS: ("name", "description", "platforms", "options"),
    Kind.IMAGES: ("name", "compiler", "flags"),
}
MORE_COLUMNS = {
    Kind.PLATFORMS: ("family", "core", "byte_order", "criteria"),
    Kind.PRIMITIVES: ("family", "specification", "sizes", "notes"),
    Kind.IMPLEMENTATIONS: ("source_sha256", "dependencies", "platforms"),
}


def list_(
    kind: Annotated[Kind, typer.Argument(help="What to list.")],
    sweep: options.SweepName = None,
    platform: options.Platforms = None,
    operation: options.Operations = None,
    primitive: options.Primitives = None,
    implementation: options.Implementations = None,
    compiler: options.Compilers = None,
    option_sets: options.OptionSets = None,
    flags: options.Flags = None,
    source: options.Sources = None,
    dependency: options.Dependencies = None,
    output_format: options.OutputFormat = Format.TABLE,
) -> None:
    """List platforms, primitives, implementations, compilers, sweeps or a sweep's images."""
    axes = (platform, operation, primitive, implementation, compiler, option_sets, flags)
    selectors = Selectors(sweep, *axes, sources=source, dependencies=dependency)
    if kind is not Kind.IMAGES and sweep is None:
        selectors = replace(selectors, platforms=platform or ["*"], primitives=primitive or ["*"])
    chosen = Sweep(selectors)
    if kind is Kind.IMAGES and (size := chosen.ask("size")) >= WORTH_AN_ESTIMATE:
        say(describe_size(size))
    rows = chosen.ask(kind)
    columns = COLUMNS[kind]
    if kind is Kind.PLATFORMS:
        rows = [row | {name: row[name]["size"] for name in ("flash", "ram")} for row in rows]
    if kind is Kind.PRIMITIVES:
        rows = [row | {"vectors": _vectors_of(row)} for row in rows]
    names = columns + (MORE_COLUMNS.get(kind, ()) if output_format is Format.JSON else ())
    print_rows([{name: row[name] for name in names} for row in rows], output_format, columns)


def _vectors_of(primitive: dict[str, Any]) -> str:
    if "vectors.txt" not in primitive["evidence"]:
        return "none"
    return "provisional" if primitive["provisional"] else "yes"
