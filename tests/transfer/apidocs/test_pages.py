import re


def test_it_shows_every_route_and_loads_nothing_from_elsewhere(client):
    document = client.get("/api/v1/openapi.json").json()
    page = client.get("/api/v1/docs").content.decode()
    operations = [each for methods in document["paths"].values() for each in methods.values()]
    assert len(operations) > 30
    ids = set(re.findall(r' id="([^"]+)"', page))
    assert {operation["operationId"] for operation in operations} <= ids
    addresses = re.findall(r' (?:src|href)="([^"]+)"', page)
    assert {address[1:] for address in addresses if address.startswith("#")} <= ids
    assert all(re.match(r"#|/(?!/)", address) for address in addresses)


def test_in_the_browser(open_page, axe):
    page = open_page(path="/api/v1/docs")
    operation = page.locator("details", has_text="Create Webhook")
    operation.locator("summary").click()
    assert "length ≤ 80" in operation.inner_text()
    operation.get_by_role("link", name="CreatedWebhook").click()
    assert "url" in page.locator(":target").inner_text()
    axe(page)
