"""What to check and time for one primitive on one platform."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from .boards import Traits
from .descriptions import Platform, Primitive
from .dialects import cases_of
from .errors import InputError
from .operations import operation_named
from .vectors import SELF_GENERATED, Vector, parse_vectors, read_text

PROCEDURE = 2
"""Raise this when a change to the checks or the sampling makes old measurements unfit for reuse."""

DEFAULT_LENGTHS = {
    "ebash": (0, 8, 64, 512, 576, 1024, 1536, 2048, 4096),
    "ecrypt": (8, 50, 100, 500),
}
RANK_LENGTH = {"ebash": 1536, "ecrypt": 500}


@dataclass(frozen=True)
class Evidence:
    """A primitive's known answers."""

    vectors: Sequence[Vector] = ()
    kind: str = "vectors"
    checksums: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, primitive: Primitive) -> "Evidence":
        texts = {name: read_text(Path(path)) for name, path in primitive.evidence.items()}
        text = texts.pop("vectors.txt", None)
        checksums = {name: content.strip().lower() for name, content in texts.items()}
        if text is None:
            return cls(checksums=checksums)
        path = primitive.evidence["vectors.txt"]
        cases = cases_of(primitive.operation, parse_vectors(text, path))
        vectors = [case.vector for case in cases if not (case.skipped or "FAIL" in case.vector)]
        if not vectors:
            raise InputError(f"{path} holds no vectors")
        vectors.sort(key=operation_named(primitive.operation).vector_length)
        if primitive.provisional:
            return cls(vectors, "provisional vectors", checksums)
        return cls(
            vectors, "self-generated vectors" if SELF_GENERATED in text else "vectors", checksums
        )


@dataclass(frozen=True)
class Reference:
    """Expected outputs for the timed inputs, from implementations run on the host."""

    outputs: Mapping[str, str] = field(default_factory=dict)
    """Fingerprints by `sample_key`."""
    sources: Sequence[str] = ()
    from_catalogue: bool = False

    def vouches_for(self, implementation: str) -> bool:
        """Code that only agrees with itself on another CPU may still be wrong on both."""
        return self.from_catalogue or any(name != implementation for name in self.sources)


def fingerprint(outputs: bytes) -> str:
    """Short outputs stay readable, for messages."""
    return outputs.hex() if len(outputs) <= 64 else "sha256:" + hashlib.sha256(outputs).hexdigest()


@dataclass(frozen=True)
class Plan:
    platform: Platform
    primitive: Primitive
    evidence: Evidence
    lengths: Sequence[int]
    rank_length: int
    seed: int
    cycle_limit: int

    @classmethod
    def of(
        cls,
        platform: Platform,
        primitive: Primitive,
        lengths: Sequence[int] | None,
        seed: int,
        cycle_limit: int,
        usual_lengths: Sequence[int] | None = None,
    ) -> "Plan":
        operation = operation_named(primitive.operation)
        style = "ecrypt" if "ecrypt" in (platform.lengths, primitive.lengths) else "ebash"
        usual = usual_lengths if usual_lengths and style == "ebash" else DEFAULT_LENGTHS[style]
        asked = operation.default_lengths(usual) if lengths is None else lengths
        timed = sorted(set(operation.timed_lengths(primitive, asked)))
        rank = operation.rank_length(primitive, RANK_LENGTH[style])
        return cls(platform, primitive, Evidence.of(primitive), timed, rank, seed, cycle_limit)

    @classmethod
    def of_sweep(cls, platform: Platform, primitive: Primitive, sweep: Mapping[str, Any]) -> "Plan":
        """`sweep` is as Nix describes it."""
        settings = (sweep["lengths"], sweep["seed"], sweep["cycle_limit"])
        return cls.of(platform, primitive, *settings, sweep.get("usual_lengths"))

    def identify(self, traits: Traits) -> str:
        """The `plan_id` of records: everything that decides a measurement, except the lengths."""
        return _digest([self._identity, traits.engine, traits.fidelity, traits.clock_hz])[:32]

    @cached_property
    def _identity(self) -> str:
        primitive, evidence = self.primitive, self.evidence
        return _digest(
            [
                [PROCEDURE, self.platform.name, self.seed, self.cycle_limit],
                [primitive.operation, primitive.name, primitive.sizes],
                [evidence.kind, [vector.fields for vector in evidence.vectors], evidence.checksums],
            ]
        )


def _digest(parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
