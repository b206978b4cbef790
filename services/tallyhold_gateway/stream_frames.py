"""Turns a service's `StreamBatch` into server-sent events, without parsing their data."""

import msgspec

MEDIA_TYPE = "text/event-stream"
KEEP_ALIVE = b": keep-alive\n\n"

_GAP = b'event: gap\ndata: {"detail":"Some events after your last id are no longer kept."}\n\n'
# JSON lets these stand unescaped, and many clients' line readers, httpx's among them, split at them.
_LINE_BREAKS = {each.encode(): b"\\u%04x" % ord(each) for each in "\x85\u2028\u2029"}


class _Item(msgspec.Struct):
    """One server-sent event, with its data unparsed."""

    id: str
    type: str
    data: msgspec.Raw


class Batch(msgspec.Struct):
    """A `StreamBatch` as the gateway reads it."""

    items: list[_Item]
    last_event_id: str
    gap: bool
    more: bool

    def frames(self, after: str | None) -> bytes:
        """What brings a client whose last id is `after` up to `last_event_id`."""
        frames = [_GAP] if self.gap else []
        for item in self.items:
            frames.append(
                b"id: %b\nevent: %b\ndata: %b\n\n" % (item.id.encode(), item.type.encode(), item.data)
            )
            after = item.id
        if after != self.last_event_id:
            # An id alone is no event, but it is where the client resumes if the stream ends before one.
            frames.append(b"id: %b\n\n" % self.last_event_id.encode())
        text = b"".join(frames)
        for line_break, escaped in _LINE_BREAKS.items():
            text = text.replace(line_break, escaped)
        return text


decode_batch = msgspec.json.Decoder(Batch).decode
