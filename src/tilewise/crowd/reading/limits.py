"""What reading refuses, and the reasons that it counts beside those of `core.lookalikes`."""

MAX_POST = 64 * 2**10
"""Bytes of one post's text, in UTF-8."""
MAX_RECORD = 2**20
"""Characters of one line, CSV row or JSON message, which holds more than the text."""
MAX_UNPACKED = 2 * 2**30
"""Bytes that one gzip or ZIP file may unpack to."""
MAX_RATIO = 500
"""How many times its own size an archive may unpack to, once past `SMALL_ARCHIVE` bytes."""
SMALL_ARCHIVE = 16 * 2**20

DUPLICATE_POST = "duplicate_post"
DUPLICATE_AUTHOR = "duplicate_author"
TOO_LONG = "too_long"
NO_TEXT = "no_text"
UNREADABLE = "unreadable"
DAMAGED_ARCHIVE = "damaged_archive"
