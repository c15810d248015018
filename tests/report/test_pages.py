"""The report and Neo4j Browser, in a real web browser."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from lncgraph import api
from tests.tools import associations

HOSTILE = "</script><script>document.title='hit'</script> \"a\" & #b"


def column(page, number):
    return page.locator(f"#rows td:nth-child({number})").all_inner_texts()


def test_the_report_searches_sorts_and_keeps_names_as_text(example, tmp_path, page):
    api.ingest(associations(tmp_path, "<b>lab.tsv", ("H19", HOSTILE), ("=1+1", HOSTILE)))
    api.predict()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(api.report(tmp_path / "report.html").as_uri())
    assert column(page, 1)[:20] == api.candidates()["lncrna"].tolist()

    page.fill("#search", "gastric cancer")
    best = api.candidates(disease="gastric cancer", top=100)
    assert column(page, 1) == best["lncrna"].tolist()
    expect(page.locator("#evidence svg")).to_contain_text(best["lncrna"][0])
    page.click("th[data-sort=specificity]")
    assert column(page, 1)[0] == best["lncrna"][best["specificity"].idxmax()]
    page.fill("#search", "anril")
    assert set(column(page, 1)) == {"CDKN2B-AS1"}

    page.fill("#search", "document title")
    assert set(column(page, 2)) == {HOSTILE}
    assert page.locator("#trust tbody td:first-child").all_inner_texts() == ["ranker", "degree", "popularity"]
    expect(page.locator("#sources")).to_contain_text("<b>lab.tsv")
    assert (page.title() == "hit", errors, len(page.requests)) == (False, [], 1)


def test_the_browser_opens_on_the_guide_and_draws_candidates_and_evidence(real_server, page):
    address = api.db_browser(open=False, home=real_server.home)
    page.goto(address.browser)
    page.get_by_test_id("password").fill(address.password)
    page.get_by_test_id("connect").click()
    page.locator("pre.runnable").first.click()
    page.get_by_test_id("editor-Run").click()
    expect(page.locator("g.node")).to_have_count(16, timeout=60_000)
    assert page.locator("g.relationship").count() >= 15
    assert page.locator("g.relationship path.b-outline").first.get_attribute("fill") == "#d55e00"
    assert page.locator("g.node circle.b-outline[fill='#7ec3ee']").count() == 15

    first = api.candidates(disease="gastric cancer", home=real_server.home)["lncrna"][0]
    link = api.explain(first, "gastric cancer", home=real_server.home)["link"].iloc[-1]
    assert address.password not in link
    page.goto(link)
    page.locator("pre.runnable").first.wait_for()
    page.get_by_test_id("editor-Run").click()
    expect(page.locator("g.node").nth(3)).to_be_visible(timeout=60_000)
    assert {urlsplit(url).hostname for url in page.requests} <= {"localhost", None}
