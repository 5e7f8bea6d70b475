"""How many simulated Jetstream events a second the client reads, from socket to shares.

    python benchmarks/jetstream.py [--events N]

A second process sends prepared frames over loopback as fast as they are taken.
"""

import argparse
import json
import multiprocessing
import random
import socket
import time
import zlib

from timing import heading, row
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.server import ServerProtocol

from tilewise.feeds.bluesky import NEW_PATH, OLD_PATH
from tilewise.feeds.documents import BLUESKY_POSTS
from tilewise.feeds.following import follow
from tilewise.feeds.options import FeedOptions
from tilewise.shares.share_filter import ShareFilter

MAX_EVENTS = 500_000
START = int(time.time())
STAMP = time.strftime("%Y-%m-%dT%H:%M:%S.000000Z", time.gmtime(START))
SHARE = "Wordle 1,724 4/6\n\n⬛🟨⬛⬛⬛\n🟩⬛🟨⬛⬛\n🟩🟩⬛🟩⬛\n🟩🟩🟩🟩🟩"
WORDS = ["the", "of", "and", "morning", "coffee", "today", "news", "really", "people", "café", "🙂"]
CASES = [
    ("Old", OLD_PATH, False, 100),
    ("Old, deflated", OLD_PATH, True, 100),
    ("New", NEW_PATH, False, 100),
    ("Old", OLD_PATH, False, 1),
]


def event(number, path, is_share, draw):
    text = SHARE if is_share else " ".join(draw.choices(WORDS, k=25))
    record = {
        "$type": BLUESKY_POSTS,
        "createdAt": "2026-03-09T12:00:00.000Z",
        "langs": ["en"],
        "text": text,
    }
    commit = {"rev": f"3r{number:011}", "operation": "create", "collection": BLUESKY_POSTS}
    commit |= {"rkey": f"3k{number:011}", "cid": draw.randbytes(30).hex(), "record": record}
    did = f"did:plc:{draw.randbytes(12).hex()}"
    if path == OLD_PATH:
        return {
            "did": did,
            "time_us": START * 10**6 + number,
            "kind": "commit",
            "commit": commit,
        }
    kind = "network.bsky.jetstream.subscribeEvents#commit"
    payload = {"$type": kind, "seq": number, "did": did, "time": STAMP}
    return {"$type": "message", "payload": payload | commit}


def frames(events, path, is_deflated, every):
    draw, deflater = random.Random(0), zlib.compressobj(1, wbits=-15)
    for number in range(1, events + 1):
        document = event(number, path, number % every == 0, draw)
        data = json.dumps(document, ensure_ascii=False).encode()
        if is_deflated:
            data = (deflater.compress(data) + deflater.flush(zlib.Z_SYNC_FLUSH))[:-4]
        frame = bytearray(Frame(Opcode.TEXT, data).serialize(mask=False))
        frame[0] |= 0x40 if is_deflated else 0  # the bit that marks a compressed frame
        yield frame


def send(pipe, events, path, is_deflated, every):
    stream = b"".join(frames(events, path, is_deflated, every))
    protocol = ServerProtocol(extensions=[ServerPerMessageDeflateFactory()] if is_deflated else [])
    with socket.create_server(("127.0.0.1", 0)) as listener:
        pipe.send(listener.getsockname()[1])
        with listener.accept()[0] as client:
            while not (requests := protocol.events_received()):
                protocol.receive_data(client.recv(4096))
            protocol.send_response(protocol.accept(requests[0]))
            client.sendall(b"".join(protocol.data_to_send()))
            client.sendall(stream)
            while client.recv(4096):
                pass


def events_per_second(events, path, is_deflated, every):
    ours, theirs = multiprocessing.Pipe()
    arguments = (theirs, events, path, is_deflated, every)
    server = multiprocessing.Process(target=send, args=arguments, daemon=True)
    server.start()
    url = f"ws://127.0.0.1:{ours.recv()}{path}"
    options = FeedOptions(bluesky_url=url, since=START, duration=120)
    missing, started = events // every, time.perf_counter()
    with follow(options, ShareFilter(), print) as batches:
        for shares in batches:
            if not (missing := missing - len(shares)):
                return events / (time.perf_counter() - started)
    raise SystemExit(f"{missing:,} shares never came.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--events", type=int, default=200_000)
    events = parser.parse_args().events
    if not 100 <= events <= MAX_EVENTS or events % 100:
        parser.error(f"--events must be a multiple of 100, up to {MAX_EVENTS:,}")
    heading("Format", "Shares among the events", "Simulated events a second")
    for name, path, is_deflated, every in CASES:
        rate = events_per_second(events, path, is_deflated, every)
        row(name, f"{1 / every:.0%}", f"{round(rate, -3):,.0f}")


if __name__ == "__main__":
    main()
