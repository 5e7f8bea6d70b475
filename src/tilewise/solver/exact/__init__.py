"""The exact search: the least total of guesses, with proof."""

import lazy_loader

# Most advice needs none of it, so `exact.budgeted` and the like are loaded at their first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
