def test_the_history_has_authors_and_reasons_as_they_were_typed(run, pumps):
    run("net", "add", pumps, "[red]tar", "--author", "Ada", "--reason", "[bold]met on site")
    (entry,) = run("history", pumps, "--last", 1, "--json").json
    assert (entry["author"], entry["reason"]) == ("Ada", "[bold]met on site")
    shown = run("history", pumps).out
    assert "[bold]met on site" in shown
    assert 'Next undo: added the concept "[red]tar"' in shown


def test_undo_and_redo_name_what_they_reverse(run, pumps):
    for name in "tar", "pitch":
        run("net", "add", pumps, name)
    assert 'undo: added the concept "pitch"' in run("undo", pumps, "--dry-run").out
    assert 'undid: added the concept "pitch"' in run("undo", pumps).out
    assert 'undid: added the concept "tar"' in run("undo", pumps).out
    assert 'redid: added the concept "tar"' in run("redo", pumps).out
    assert run("undo", pumps, "--revision", 1).code == 2
