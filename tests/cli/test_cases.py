def test_a_case_is_added_corrected_listed_shown_and_removed(run, pumps):
    cells = ["fluid=oil", "signs=drip; smell", "cause=seal leak"]
    assert "added case n1" in run("cases", "add", pumps, "--id", "n1", *cells).out
    run("cases", "correct", pumps, "n1", "cause=cavitation", "fluid=?")
    assert run("cases", "show", pumps, "n1", "--json").json == {
        "tag": "n1",
        "signs": ["drip", "smell"],
        "cause": "cavitation",
        "status": "corrected",
    }
    listed = run("cases", "list", pumps, "--status", "corrected", "--json").json
    assert [case["id"] for case in listed["cases"]] == ["n1"]
    run("cases", "remove", pumps, "n1")
    assert run("cases", "show", pumps, "n1").code == 2


def test_a_list_that_is_cut_short_says_so(run, pumps):
    assert "the first 3 of 30 cases" in run("cases", "list", pumps, "--limit", 3).out


def test_a_case_is_shown_with_its_relevance_factors(run, pumps):
    assert "signs=whine: spurious, informative" in run("cases", "show", pumps, "p4").out
