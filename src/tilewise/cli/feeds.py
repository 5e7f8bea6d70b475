"""The options of live feeds. The network libraries are imported only to follow one."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

from tilewise.cli.params import Option
from tilewise.core.errors import TilewiseError
from tilewise.core.share import Share
from tilewise.feeds.options import (
    MAX_POSTS,
    PAGE_SIZE,
    FeedOptions,
    Notify,
    parse_duration,
    parse_services,
    parse_since,
)
from tilewise.shares.share_filter import ShareFilter

_live_option = partial(Option, rich_help_panel="Live")
_url_option = partial(_live_option, metavar="URL")


@dataclass(frozen=True)
class Feeds:
    live: Annotated[
        list[str] | None,
        _live_option(
            metavar="FEED", help="Follow bluesky, mastodon or x. Repeat it, or use commas."
        ),
    ] = None
    since: Annotated[
        str | None,
        _live_option(
            metavar="WHEN", help="Catch up from 08:30, a date, 2h ago or `now`. Default: midnight."
        ),
    ] = None
    duration: Annotated[
        str | None, _live_option(metavar="SECONDS", help="Stop after this long, such as 90 or 10m.")
    ] = None
    poll_interval: Annotated[
        float | None,
        _live_option(metavar="SECONDS", help="Between polls. Default: 10 on Mastodon, 30 on X."),
    ] = None
    bluesky_url: Annotated[
        str | None, _url_option(help="A Jetstream server. Also `TILEWISE_BLUESKY_URL`.")
    ] = None
    mastodon_url: Annotated[
        str | None, _url_option(help="A Mastodon server. Also `TILEWISE_MASTODON_URL`.")
    ] = None
    x_url: Annotated[str | None, _url_option(help="X's API. Also `TILEWISE_X_URL`.")] = None
    max_posts: Annotated[
        int,
        _live_option(metavar="N", help="The most posts to take from X, which charges for each."),
    ] = MAX_POSTS
    page_size: Annotated[
        int, _live_option(metavar="N", help="Posts per request to X, from 10 to 100.")
    ] = PAGE_SIZE
    record: Annotated[
        Path | None,
        _live_option(metavar="FILE", help="Append the shares, without names or free text."),
    ] = None

    def __post_init__(self) -> None:
        if self.record and not self.live:
            raise TilewiseError("--record is for live feeds. Add --live bluesky.")

    def follow(
        self, share_filter: ShareFilter, notify: Notify
    ) -> AbstractContextManager[Iterator[list[Share]]]:
        """The new shares, several times a second, until the duration or the last feed ends."""
        from tilewise.feeds.following import follow

        return follow(self._settings(), share_filter, notify, record=self.record)

    def _settings(self) -> FeedOptions:
        return FeedOptions(
            services=parse_services(self.live or ()),
            since=parse_since("today" if self.since is None else self.since),
            duration=None if self.duration is None else parse_duration(self.duration),
            poll_interval=self.poll_interval,
            bluesky_url=self.bluesky_url,
            mastodon_url=self.mastodon_url,
            x_url=self.x_url,
            max_posts=self.max_posts,
            page_size=self.page_size,
        )
