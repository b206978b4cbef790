"""The folders that systems declare, and what the gateway tells the console's shell of them."""

import re

import falcon.asgi
import pytest

from tallyhold_core.service import Service
from tallyhold_gateway.sites import SHELL, add_sites
from tallyhold_gateway.systems import EnabledSystems
from tests.support.world import OPERATOR_KEY, ok, refused

GAME_WORDS = re.compile(
    r"\b(shop|auction|kingdom|battlefield|league|city|reward|mission|listing|season|coin|shard|war|bid)s?\b",
    re.IGNORECASE,
)


async def test_a_session_learns_each_systems_files_accounts_and_plain_reads(world):
    client = world.client(None, **{"Tallyhold-Console": "1"})
    refused(await client.get("/console/systems"), 401, "unauthenticated")
    ok(await client.post("/console/session", json={"key": OPERATOR_KEY}))
    systems = {each["name"]: each for each in ok(await client.get("/console/systems"))["items"]}

    for name in ("module", "style"):
        assert (await world.anyone.get(f"/console/{systems['league'][name]}")).status_code == 200
    assert (systems["inbox"]["module"], systems["shop"]["style"]) == (None, None)
    assert systems["auction"]["accounts"] == ["escrow:"]
    # Its other routes are streams, or need an id.
    assert [(read["path"], read["for_player"]) for read in systems["inbox"]["reads"]] == [
        ("/v1/me/inbox", True),
        ("/v1/feed", False),
    ]


@pytest.mark.parametrize(
    ("site", "fault"),
    [
        ("v1", "/v1 belongs to the API"),
        ("pond", "/pond belongs to fishing"),
        ("a/b", "one word"),
        ("console", "has no main.js"),
    ],
)
def test_a_site_that_cannot_be_served_is_refused_by_its_systems_name(tmp_path, site, fault):
    (tmp_path / "index.html").touch()
    claims = {"fishing": "pond", "boating": site}
    services = [Service(name, [], [], print, sites={claim: tmp_path}) for name, claim in claims.items()]
    with pytest.raises(ValueError, match=f"boating declares the site '{site}'.*{fault}"):
        add_sites(falcon.asgi.App(), services, EnabledSystems(None, []), ["/v1/world"])


def test_the_shell_names_no_game_system():
    texts = {path.name: path.read_text().replace("_", " ") for path in SHELL.rglob("*.*")}
    assert {name: found for name, text in texts.items() if (found := GAME_WORDS.findall(text))} == {}
