"""A cheap hash with a Python model, into which tests put deliberate faults."""

from support import write_tree

LENGTHS = (0, 1, 3, 64, 200)
SOURCE = """
#include "api.h"
#include "crypto_hash.h"
#include <stdint.h>
#include <string.h>
%(top)s
int crypto_hash(unsigned char *out, const unsigned char *in, unsigned long long inlen) {
    %(word)s state = 5381;
    %(length)s length = inlen;
    %(before)s
    for (size_t i = 0; i < length; i++)
        state = (state << 5) + state + in[i];
    for (int i = 0; i < 4; i++, state >>= 8)
        out[i] = (unsigned char)state;
    %(after)s
    return 0;
}
"""
# Keeps the assembler busy for 2^60 steps, in little memory.
ENDLESS_ASSEMBLY = r"""__asm__(".macro twice n\n.if \\n\ntwice \\n-1\ntwice \\n-1\n.endif\n.endm\n"
                               "twice 60");"""


def digest(message):
    state = 5381
    for byte in message:
        state = (state * 33 + byte) % 2**32
    return state.to_bytes(4, "little")


def source(**parts):
    defaults = {"top": "", "word": "uint32_t", "length": "size_t", "before": "", "after": ""}
    return SOURCE % (defaults | parts)


def vectors(lengths=LENGTHS):
    return "".join(
        f"Len = {length}\nMD = {digest(bytes(i % 256 for i in range(length))).hex()}\n\n"
        for length in lengths
    )


def tree(root, implementations, with_vectors=True, primitive="toy"):
    """`implementations` maps a folder's name to the arguments of `source`."""
    folder = f"crypto_hash/{primitive}"
    files = {f"{folder}/vectors.txt": vectors()} if with_vectors else {}
    for name, parts in implementations.items():
        files[f"{folder}/{name}/api.h"] = "#define CRYPTO_BYTES 4\n"
        files[f"{folder}/{name}/hash.c"] = source(**parts)
    return write_tree(root, files)


def project(root, implementations, settings="", sweep="", **options):
    """A project whose default sweep is the toy hash on the ATmega1284P at -Os."""
    tree(root / "algorithms", implementations, **options)
    return write_tree(
        root,
        {
            "cyclelock.nix": f"""{{
              algorithms = [ ./algorithms ];
              sweeps.quick = {{
                platforms = [ "atmega1284p" ];
                primitives = [ "toy" ];
                flags = [ "-Os" ];
                lengths = [ 8 64 ];
              }} // {{ {sweep} }};
              {settings}
            }}"""
        },
    )
