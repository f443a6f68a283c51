import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

import creek
from creek.cases.answer.answer import Answer
from creek.semnet.proposals import Proposal
from creek.web.api.schemas import schema_of

FINDINGS = ["high-pump-pressure", "tight-spot"]
LINK = {"subject": "gelled-mud", "relation": "causes", "object": "tight-spot", "strength": 0.3}


@pytest.fixture
def record(site):
    return site.kb.cases["case-16"] | {"id": "new/1"}


def test_ask_gives_the_json_of_the_command(site, client, run):
    site.kb = creek.open("drilling")
    query = {"findings": FINDINGS, "text": "gelled mud", "k": 3, "where": ["not tight-spot"]}
    sent = client("ask").post("/api/ask", json=query)
    options = "--text", "gelled mud", "-k", 3, "--where", "not tight-spot", "--json"
    assert sent.json() == run("ask", "drilling", *FINDINGS, *options).json
    assert len(schema_of(Answer).model_validate_json(sent.text, extra="forbid").matches) == 3


def test_a_question_that_was_declined_is_not_asked_again(client):
    def first(findings):
        sent = client("ask").post("/api/questions", json={"findings": findings})
        return [question["attribute"] for question in sent.json()]

    best = first({"tight-spot": True})[0]
    assert best not in first({"tight-spot": True, best: None})


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ('{"findings": ["tigt-spot"]}', 400, 'Did you mean "tight-spot"'),
        ("{}", 400, "give findings"),
        ('{"findings": ["tight-spot"], "k": 1000000}', 422, "k: "),
        ('{"findings": ["tight-spot"], "k": true}', 422, "k: "),
        ('{"finding": ["tight-spot"]}', 422, "finding: "),
        ('{"findings": {"mud-density": NaN}}', 422, "findings: "),
        ('{"findings": ["\\ud800"], "\\ud800": 1}', 422, ""),
        ('{"findings": ', 422, "the body: "),
        ("[" * 100_000, 400, "body"),
        ('{"findings": {"mud-density": "%s1"}}' % ("not " * 4000), 422, "1000 characters"),
    ],
    ids=range(10),
)
def test_bad_input_is_refused_in_words(client, body, status, words):
    sent = client().post("/api/ask", content=body, headers={"Content-Type": "application/json"})
    assert sent.status_code == status
    assert words in sent.json()["detail"]


def test_a_retained_case_is_found_corrected_and_removed(site, client, record):
    receipt = client("retain").post("/api/retain", json={"cases": record}).json()
    assert [case["id"] for case in receipt["cases"]] == ["new/1"]
    assert site.kb.history()[-1].author == "Rolf"
    editor = client()
    assert editor.get("/api/cases/new/1").json()["id"] == "new/1"
    assert editor.patch("/api/cases/new/1", json={"record": {"nothing": 1}}).status_code == 400
    editor.patch("/api/cases/new/1", json={"status": "failed"})
    assert [c["id"] for c in editor.get("/api/cases?status=failed&words=new").json()["cases"]] == [
        "new/1"
    ]
    assert editor.delete("/api/cases/new/1?revision=1").status_code == 409
    assert editor.delete("/api/cases/new/1?revision=2").status_code == 200
    assert "new/1" not in site.kb.cases
    assert editor.get("/api/cases/new/1").status_code == 404
    assert editor.patch("/api/cases/new/1", json={"status": "open"}).status_code == 404


def test_pages_of_cases_cover_the_filter_once(site, client):
    def page(start):
        asked = {"where": "tight-spot", "start": start, "limit": 2}
        return client("ask").get("/api/cases", params=asked).json()

    paged = [case["id"] for at in range(0, page(0)["total"], 2) for case in page(at)["cases"]]
    matches = site.kb.ask(where=["tight-spot"], k=100).matches
    assert sorted(paged) == sorted(match.id for match in matches)
    assert page(10**30)["cases"] == []


def test_a_string_is_never_taken_for_a_file(site, client, tmp_path):
    site.kb.export(file := tmp_path / "cases.csv")
    for body in {"cases": str(file)}, {"cases": [str(file)]}, {"cases": {}, "source": str(file)}:
        assert client().post("/api/retain", json=body).status_code == 422


def test_every_route_that_writes_refuses_a_weaker_token(site, client, record):
    paths = client().get("/api/openapi.json").json()["paths"]
    routes = [(m, path) for path in paths for m in paths[path] if m != "get"]
    writes = [(m, p) for m, p in routes if not p.startswith(("/ask", "/questions", "/jobs"))]
    assert len(writes) > 15
    for method, path in writes:
        weaker = client("ask" if path in ("/retain", "/backlog") else "retain")
        assert weaker.request(method, f"/api{path}", json={}).status_code == 403, path
    replacing = {"cases": record | {"id": "case-15"}, "replace": True}
    assert client("retain").post("/api/retain", json=replacing).status_code == 403
    assert client().post("/api/net/add", json={"name": "x", "author": "Ada"}).status_code == 422
    assert site.kb.revision == 0


def test_an_edit_is_previewed_made_refused_when_stale_and_undone(site, client, few_cases):
    editor = client()

    def strength():
        slots = editor.get("/api/net/frame?name=gelled-mud").json()["slots"]
        return [slot["strength"] for slot in slots if slot["value"] == "tight-spot"]

    before = strength()
    assert editor.post("/api/net/link", json=LINK | {"dry_run": True}).json()["asked"] > 0
    assert site.kb.revision == 0
    assert editor.post("/api/net/link", json=LINK | {"revision": 0}).json()["author"] == "Edith"
    stale = editor.post("/api/net/link", json=LINK | {"revision": 0, "strength": 0.9})
    assert stale.status_code == 409
    assert "Edith: linked" in stale.json()["detail"]
    assert strength() == [0.3]
    editor.post("/api/undo")
    assert strength() == before
    editor.post("/api/redo", json={"reason": "after all"})
    entries = editor.get("/api/history?last=2").json()
    assert [(e["action"], e["reason"]) for e in entries] == [("undo", ""), ("redo", "after all")]


def test_each_kind_of_edit_reaches_the_library(site, client, few_cases):
    pair = {"subject": "rust", "relation": "eats", "object": "rot"}
    edits = [
        ("add", {"name": "rust", "synonyms": ["oxide"]}),
        ("add", {"name": "decay"}),
        ("add-attribute", {"name": "age", "intervals": {"old": "20.."}}),
        ("add-relation-type", {"name": "eats", "family": "causal"}),
        ("rename", {"name": "decay", "new": "rot"}),
        ("link", pair),
        ("unlink", pair),
        ("set", {"name": "rust", "severity": 0.5}),
        ("merge", {"name": "rot", "into": "rust"}),
        ("remove", {"name": "age", "cascade": True}),
    ]
    for revision, (edit, body) in enumerate(edits, 1):
        assert client().post(f"/api/net/{edit}", json=body).json().get("revision") == revision, edit
    assert site.kb.frame("oxide").severity == 0.5
    assert client().get("/api/net/search?words=rust").json()[0] == "rust"
    assert client().get("/api/net/frame?name=age").status_code == 404


def test_a_proposal_is_rejected_reopened_and_accepted(site, client):
    rust = site.kb.snapshot.net.new_concept("rust", ())
    site.kb.proposals.offer(
        "test", [Proposal(summary="add rust", evidence="", add_concepts=(rust,))]
    )
    for verb, status in ("reject", "rejected"), ("reopen", "pending"), ("accept", "accepted"):
        assert client().post(f"/api/proposals/{verb}", json={"numbers": [1]}).status_code == 200
        assert [p["number"] for p in client().get(f"/api/proposals?status={status}").json()] == [1]
    assert client().get("/api/proposals/2").status_code == 404


def test_a_read_only_or_missing_knowledge_base_says_so(site, client):
    site.kb = creek.open("car")
    refused = client().post("/api/net/add", json={"name": "x"})
    assert refused.status_code == 403
    assert "read-only" in refused.json()["detail"]
    site.kb = None
    assert client().get("/api/info").status_code == 409


def test_asking_goes_on_while_writers_wait(site, client, record, tmp_path):
    site.kb = creek.init(tmp_path / "d.creek", source="drilling")
    bodies = [{"cases": record | {"id": f"n{number}"}} for number in range(8)]
    writers = [
        threading.Thread(target=client().post, args=["/api/retain"], kwargs={"json": body})
        for body in bodies
    ]
    with site.kb.journal.writing():
        for writer in writers:
            writer.start()
        assert client("ask").post("/api/ask", json={"findings": FINDINGS}).json()["revision"] == 0
    for writer in writers:
        writer.join()
    assert all(body["cases"]["id"] in site.kb.cases for body in bodies)


def test_answers_are_of_one_revision_while_a_retain_learns_anew(site, client, record, few_cases):
    def asked(query):
        return asker.post("/api/ask", json={"findings": [query]}).json()

    asker, learned = client("ask"), site.kb.snapshot.learned
    before = {query: asked(query) for query in FINDINGS}
    cases = [record | {"id": f"n{number}"} for number in range(len(site.kb.cases) // 2)]
    with ThreadPoolExecutor() as pool:
        retaining, during = pool.submit(client().post, "/api/retain", json={"cases": cases}), []
        while not retaining.done():
            during += zip(FINDINGS, pool.map(asked, FINDINGS), strict=True)
    after = {query: asked(query) for query in FINDINGS}
    assert site.kb.snapshot.learned is not learned
    assert during
    assert all(answer in (before[query], after[query]) for query, answer in during)


def test_the_docs_need_no_other_server(site, visit):
    page = visit("/start")
    page.goto("/api/docs")
    page.get_by_role("button", name="POST /ask").first.click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"matches"')


def test_every_field_of_an_attribute_can_be_set(site, client):
    site.kb = creek.init()
    new = {"name": "fluid", "values": ["oil", "water"], "private": True}
    assert client("edit").post("/api/net/add-attribute", json=new).status_code == 200
    alike = [{"first": "oil", "second": "water", "similarity": 0.4}]
    sent = client("edit").post("/api/net/set", json={"name": "fluid", "similarities": alike})
    assert sent.status_code == 200
    fluid = site.kb.snapshot.attribute("fluid")
    assert (fluid.private, fluid.similarities["water"]) == (True, {"oil": 0.4})
