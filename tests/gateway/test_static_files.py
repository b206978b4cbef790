import falcon.asgi
import httpx
import pytest

from tallyhold_gateway.static_files import add_site

SCRIPT = "export const answer = 42;\n" * 100


@pytest.fixture
def client(tmp_path):
    folder = tmp_path / "site"
    (folder / "parts").mkdir(parents=True)
    (folder / "index.html").write_text("<h1>Hello</h1>")
    (folder / "style.css").write_text("h1 {}")
    (folder / "parts" / "main.js").write_text(SCRIPT)
    (folder / "notes.py").write_text("private")
    (tmp_path / "outside.js").write_text("private")
    app = falcon.asgi.App()
    add_site(app, "/site", folder)
    return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://world", trust_env=False)


async def test_the_entrance_leads_to_the_index_with_its_query(client):
    page = await client.get("/site?a=1%202", follow_redirects=True)
    assert (str(page.url), page.text) == ("http://world/site/?a=1%202", "<h1>Hello</h1>")


@pytest.mark.parametrize(
    ("name", "kind"), [("", "text/html"), ("style.css", "text/css"), ("parts/main.js", "text/javascript")]
)
async def test_a_file_has_its_type_and_the_policy(client, name, kind):
    headers = (await client.get(f"/site/{name}")).headers
    assert headers["Content-Type"] == f"{kind}; charset=utf-8"
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("offer", "compressed"),
    [("gzip", True), ("br, GZIP; q=0.5", True), ("gzip;q=0", False), ("gzip;q=0.0", False), ("br", False)],
)
async def test_a_file_is_compressed_for_those_who_take_it(client, offer, compressed):
    answer = await client.get("/site/parts/main.js", headers={"Accept-Encoding": offer})
    assert (answer.text, answer.headers["Vary"]) == (SCRIPT, "Accept-Encoding")
    assert (int(answer.headers["Content-Length"]) < len(SCRIPT)) == compressed


async def test_a_file_that_the_browser_has_is_not_sent_again(client):
    known = {"If-None-Match": (await client.get("/site/style.css")).headers["ETag"]}
    again = await client.get("/site/style.css", headers=known)
    assert (again.status_code, again.content, again.headers["Cache-Control"]) == (304, b"", "no-cache")
    assert (await client.get("/site/", headers=known)).status_code == 200


@pytest.mark.parametrize(
    "name", ["missing.js", "notes.py", "parts", "%2e%2e/outside.js", "..%2foutside.js", "%00", "/style.css"]
)
async def test_nothing_but_the_sites_files_is_served(client, name):
    assert (await client.get(f"/site/{name}")).status_code == 404
