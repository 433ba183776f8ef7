from html.parser import HTMLParser

from support import EXAMPLES

NAME = "<script>$\\bad$"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.texts = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)


def test_the_page_has_every_part_and_keeps_names_as_text(instgen, corpus, model, tmp_path):
    results, page = tmp_path / "results", tmp_path / "page.html"
    provers = ["--prover", "instgen", "--prover", f"{NAME}=echo SZS status Satisfiable {{}}"]
    instgen("bench", EXAMPLES / "drinker.p", *provers, "--out", results, "--time-limit", 30)
    (tmp_path / "overlap").write_text(instgen("overlap", corpus, "--model", model, "--json")[1])
    command = [
        "report",
        results,
        "--model",
        model,
        "--overlap",
        tmp_path / "overlap",
        "--out",
        page,
    ]
    assert instgen(*command)[0] == 0
    parsed = Page(page.read_text())
    assert "script" not in parsed.tags
    assert {NAME, "0 (1 wrong)", "Only instgen solved 1", "disagreement"} <= set(parsed.texts)
    assert [link[:15] for link in parsed.links] == ["data:image/png;"] * 4
    assert "exists" in instgen(*command)[2]
    assert (
        "not an instgen-overlap"
        in instgen("report", "--overlap", results, "--out", page, "--force")[2]
    )
