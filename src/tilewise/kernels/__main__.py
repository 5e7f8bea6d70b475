"""`python -m tilewise.kernels` writes the IR that the folder `ir` lacks."""

from tilewise import kernels
from tilewise.compiler.building import write_ir
from tilewise.compiler.functions import Entry, Variant


def variants() -> list[Variant]:
    """Every variant of every kernel."""
    values = (each for name in dir(kernels) for each in vars(getattr(kernels, name)).values())
    entries = dict.fromkeys(value for value in values if isinstance(value, Entry))
    return [variant for entry in entries for variant in entry.variants]


if __name__ == "__main__":
    write_ir(variants())
