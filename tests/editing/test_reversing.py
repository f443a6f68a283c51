import creek
from creek.store.history import next_to


def test_a_change_stays_its_authors_however_often_others_undo_and_redo_it():
    kb = creek.init()

    def whose():
        entries = (next_to(action, kb.history()) for action in ("undo", "redo"))
        return [entry and entry.author for entry in entries]

    assert whose() == [None, None]
    kb.edit.add("rust", author="Ann")
    kb.edit.add("leak", author="Bo")
    for _ in range(2):
        kb.undo(author="Cy")
        assert whose() == ["Ann", "Bo"]
        kb.redo(author="Cy")
        assert whose() == ["Bo", None]
