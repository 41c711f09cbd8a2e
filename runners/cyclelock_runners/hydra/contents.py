"""The part of a sweep that one jobset holds (see nix/hydra/jobs.nix)."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..descriptions import Build, Platform, Primitive, builds_of
from ..plan import Plan


def key_of(primitive: Primitive) -> str:
    return f"{primitive.operation}.{primitive.name}"


class Contents:
    def __init__(self, data: Mapping[str, Any]) -> None:
        self.data = data
        self.platforms = {name: Platform.from_json(p) for name, p in data["platforms"].items()}
        self._plans: dict[tuple[str, str], Plan] = {}

    def builds(self, group: Mapping[str, Any]) -> Iterator[tuple[Build, Mapping[str, Any]]]:
        """A group's builds, each with its entry."""
        key = "{operation}.{primitive}".format_map(group["implementation"])
        primitives = {key: Primitive.from_json(self.data["primitives"][key])}
        images = [{**image, "derivation": ""} for image in group["images"]]
        builds = builds_of({**group, "images": images}, self.platforms, primitives)
        return zip(builds, group["images"], strict=True)

    def plan(self, build: Build) -> Plan:
        key = (build.platform.name, key_of(build.primitive))
        if key not in self._plans:
            primitive = self.with_evidence(build.primitive)
            self._plans[key] = Plan.of_sweep(build.platform, primitive, self.data)
        return self._plans[key]

    def with_evidence(self, primitive: Primitive) -> Primitive:
        """The primitive, with its vectors where this machine can read them."""
        return primitive
