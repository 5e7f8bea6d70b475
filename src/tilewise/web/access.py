"""The secrets that let others in when the server listens on the network."""

import hmac
import json
import secrets
from pathlib import Path

from tilewise.core.errors import FileError
from tilewise.storage.files import naming, read_own_json
from tilewise.storage.folders import data_folder
from tilewise.storage.writing import replacing

FORMAT, VERSION = "tilewise-token", 1

_SHORTEST = 16


def _path() -> Path:
    return data_folder() / "token.json"


def renew_token() -> None:
    document = {"format": FORMAT, "version": VERSION, "token": secrets.token_urlsafe(16)}
    with naming(path := _path(), "write"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.touch(0o600)
            draft.write_text(json.dumps(document), encoding="utf-8")


def kept_token() -> str:
    """The owner's token. It lasts from run to run, so that phones stay signed in."""
    if not (path := _path()).exists():
        renew_token()
    try:
        token = read_own_json(path, FORMAT, VERSION).get("token")
        if not isinstance(token, str) or len(token) < _SHORTEST:
            raise FileError(f"{path} has no token.")
    except FileError as error:
        raise FileError(str(error), tip="--new-token makes a new one.") from None
    return token


def invitation(token: str) -> str:
    """A lesser token, for the household. It lets a player in, but never as the owner."""
    return hmac.new(token.encode(), b"invitation", "sha256").hexdigest()[:24]
