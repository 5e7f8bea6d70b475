import errno
import io
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from feed_servers import event, share

from tilewise.core.errors import FileError
from tilewise.core.share import Post
from tilewise.feeds.recording import Recording
from tilewise.shares.share_filter import ShareFilter


def replayed(path):
    return [found.puzzle for _, found in ShareFilter().read([path])]


def test_a_recording_made_twice_replays_each_share_once(bluesky, watch, tmp_path):
    path = tmp_path / "day.jsonl"
    two = event(1, "v1", record={"text": f"Hello from Ann\n{share(1)}\n\n{share(2)}"})
    for _ in range(2):
        bluesky.posts, bluesky.faults = [3], [[two]]
        assert type(watch)()("bluesky", 3, record=path) == [1, 2, 3]
    assert replayed(path) == [1, 2, 3]
    text = path.read_text("utf-8")
    assert len(text.splitlines()) == 6
    assert not any(private in text for private in ("Ann", "player", "did:", "3k"))


def record(path, n):
    post = Post(share(n), f"author {n}", f"id {n}")
    with closing(Recording(path)) as recording:
        recording.add(post, *ShareFilter().sift(post))


@pytest.mark.parametrize("before", [[], [1]])
def test_a_line_cut_at_any_byte_does_not_spoil_the_next(tmp_path, before):
    path = tmp_path / "day.jsonl"
    for n in [*before, 2]:
        record(path, n)
    whole = path.read_bytes()
    for size in range(whole.rfind(b"\n", 0, -1) + 1, len(whole)):
        path.write_bytes(whole[:size])
        record(path, 3)
        lacks_only_its_newline = size == len(whole) - 1
        assert replayed(path) == ([*before, 2, 3] if lacks_only_its_newline else [*before, 3])
        assert path.read_bytes().startswith(whole[:size]) or not before


def test_a_released_recording_is_appended_to(tmp_path):
    path = tmp_path / "day.jsonl"
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "recording-v1.jsonl", path)
    record(path, 9)
    assert replayed(path) == [7, 8, 1724, 9]


def test_a_full_disk_loses_nothing_recorded(tmp_path, monkeypatch):
    class Filling(io.FileIO):
        def write(self, data):
            if self.tell() >= room:
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(data[: room - self.tell()])

    record(path := tmp_path / "day.jsonl", 1)
    room = path.stat().st_size + 100
    with monkeypatch.context() as patch, pytest.raises(FileError, match=r"day\.jsonl: No space"):
        patch.setattr(type(path), "open", lambda path, mode: io.BufferedRandom(Filling(path, "a+")))
        patch.setattr(type(path), "is_file", lambda path: False)
        record(path, 2)
    share_filter = ShareFilter()
    assert [found.puzzle for _, found in share_filter.read([path])] == [1]
    assert share_filter.skipped == {"unreadable": 1}
    record(path, 3)
    assert replayed(path) == [1, 3]


@pytest.mark.parametrize(
    "content",
    [
        "notes",
        "{\n}",
        '{"text": "a"}\n',
        b"\x1f\x8b\x08",
        '{"format": "tilewise-recording", "version": 2}',
    ],
)
def test_another_kind_of_file_is_left_alone(bluesky, watch, file, content):
    before = (path := file(content)).read_bytes()
    with pytest.raises(FileError, match=r"another kind|newer Tilewise"):
        watch("bluesky", record=path)
    assert path.read_bytes() == before and not bluesky.asked
