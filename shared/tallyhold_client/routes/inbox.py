"""Players' inboxes, communities' announcements, and the feed that has them all.

Lists are newest first. A stream starts after the id in `after`, or else from now.
"""

from tallyhold_client.calls import Call, get
from tallyhold_client.methods import Section, paged, streamed
from tallyhold_client.wires import W
from tallyhold_contracts import inbox
from tallyhold_contracts.inbox import InboxMessage, MessagePage
from tallyhold_contracts.streams import StreamBatch


class Inbox(Section[W]):
    @paged
    def messages(self, *, limit: int | None = None) -> Call[MessagePage]:
        """The player's messages."""
        return get("/v1/me/inbox", inbox.ListInbox, limit=limit)

    @streamed
    def follow(self, *, after: str | None = None) -> Call[StreamBatch[InboxMessage]]:
        """The player's messages, as they come."""
        return get("/v1/me/inbox/stream", inbox.FollowInbox, after=after)

    @paged
    def announcements(self, community: str, *, limit: int | None = None) -> Call[MessagePage]:
        """A community's announcements."""
        return get("/v1/communities/{id}/announcements", inbox.ListAnnouncements, id=community, limit=limit)

    @streamed
    def follow_announcements(
        self, community: str, *, after: str | None = None
    ) -> Call[StreamBatch[InboxMessage]]:
        """A community's announcements, as they come."""
        return get(
            "/v1/communities/{id}/announcements/stream", inbox.FollowAnnouncements, id=community, after=after
        )

    @paged
    def feed(self, *, limit: int | None = None) -> Call[MessagePage]:
        """Every player's messages and every community's announcements."""
        return get("/v1/feed", inbox.ListFeed, limit=limit)

    @streamed
    def follow_feed(self, *, after: str | None = None) -> Call[StreamBatch[InboxMessage]]:
        """Every message and announcement, as they come, on one connection."""
        return get("/v1/feed/stream", inbox.FollowFeed, after=after)
