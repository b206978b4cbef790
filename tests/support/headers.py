"""The headers by which a test says who calls, for whom, and under which request key."""


def headers_of(credential=None, player=None, key=None):
    given = {
        "Authorization": credential and f"Bearer {credential}",
        "Tallyhold-Player": player,
        "Idempotency-Key": key,
    }
    return {name: value for name, value in given.items() if value}


def header_lines(credential=None, player=None, key=None):
    """The same, for a request that is written by hand. Each line has its ending."""
    return "".join(f"{name}: {value}\r\n" for name, value in headers_of(credential, player, key).items())
