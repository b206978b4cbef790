"""The HTTP routes of the inbox service."""

from tallyhold_contracts import inbox
from tallyhold_gateway.route import Access, Route

ROUTES = [
    Route("GET", "/v1/me/inbox", Access.PLAYER, inbox.ListInbox),
    Route("GET", "/v1/me/inbox/stream", Access.PLAYER, inbox.FollowInbox),
    Route("GET", "/v1/communities/{id}/announcements", Access.SERVER, inbox.ListAnnouncements),
    Route("GET", "/v1/communities/{id}/announcements/stream", Access.SERVER, inbox.FollowAnnouncements),
    Route("GET", "/v1/feed", Access.SERVER, inbox.ListFeed),
    Route("GET", "/v1/feed/stream", Access.SERVER, inbox.FollowFeed),
]
