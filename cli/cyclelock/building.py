"""Has Nix build images, and loads them."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from cyclelock_runners.descriptions import Build
from cyclelock_runners.image import Image

from .console import progress
from .nix import Nix


@dataclass(frozen=True)
class Built:
    images: list[tuple[Build, Image]]
    complaint: str | None
    """Why some images have no result at all: a fault of the machine or of a toolchain."""


@contextmanager
def building(nix: Nix, builds: Sequence[Build]) -> Iterator[Built]:
    """The images stay safe from the garbage collector during the block."""
    missing = nix.missing([build.output for build in builds])
    awaited = {build.derivation for build in builds if build.output in missing}
    with ExitStack() as kept:
        with progress("Building", len(awaited)) as advance:
            derivations = [build.derivation for build in builds]
            complaint = kept.enter_context(
                nix.realised(derivations, lambda started: advance(started in awaited))
            )
        missing = nix.missing([build.output for build in builds]) if complaint else set()
        done = [build for build in builds if build.output not in missing]
        yield Built([(build, load_image(nix, build.output)) for build in done], complaint)


def load_image(nix: Nix, output: str) -> Image:
    return Image.load(nix.locate(output), nix.locate)
