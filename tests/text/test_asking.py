"""Words, through `ask`. The records are invented."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import creek
from creek.text import encoder

JOBS = {
    "corrosion": [
        "leak from corrosion pit",
        "outer corrosion under coating",
        "rusted wall leak",
    ],
    "dig-in": ["leak after excavation by contractor", "excavation struck line", "backhoe hit pipe"],
    "overheating": [
        "motor running very hot",
        "case too hot to touch",
        "high winding temperature",
    ],
}


def build(**options):
    records = [
        {"cause": cause, "site": site, "text": f"{text} {site}"}
        for cause, texts in JOBS.items()
        for text in texts
        for site in ("north", "south")
    ]
    options = {"encoder": "none", **options}
    return creek.build(records, diagnosis="cause", findings=["site"], text=["text"], **options)


def narratives(*texts):
    return creek.build([{"text": text} for text in texts], text=["text"], encoder="none")


@pytest.fixture(scope="module")
def kb():
    return build()


@pytest.fixture(scope="module")
def encoded(tmp_path_factory):
    """A file that was built with the real model."""
    path = tmp_path_factory.mktemp("encoded") / "jobs.creek"
    with build(encoder=encoder.DEFAULT_MODEL, path=path) as built:
        assert built.snapshot.settings.encoder, built.notes
    return path


def leader(answer):
    return next(iter(answer.diagnoses))


def test_another_form_of_a_word_leads_to_its_cause(kb):
    answer = kb.ask(text="corroded")
    assert leader(answer) == "corrosion"
    assert "corrosion (for corroded)" in answer.matches[0].parts[0].reason
    assert "corroded" in answer.support[0].reason


@pytest.mark.parametrize("denial", ["no excavation", "excavation ruled out", "excavation: none"])
def test_a_denied_cause_loses(kb, denial):
    answer = kb.ask(text=f"leak, {denial}")
    assert answer.diagnoses["dig-in"] < kb.ask(text="leak").diagnoses["dig-in"] / 2
    assert answer.matches[0].diagnosis == "corrosion"


def test_counts_do_not_bring_back_a_denied_cause():
    records = [{"cause": cause, "text": "leak"} for cause in ("corrosion", "dig-in")] * 100
    base = creek.build(records, diagnosis="cause", text=["text"], encoder="none")
    assert base.ask(text="leak, no corrosion").diagnoses["corrosion"] < 0.1


def test_a_case_that_denies_a_word_does_not_match_it():
    best, other = narratives("noisy, no leak", "slight leak at gland").ask(text="leak").matches
    assert (best.text, other.score) == ("slight leak at gland", 0)


def test_the_nets_synonyms_search_the_narratives():
    base = narratives("left mag drop", "flat tyre")
    assert base.ask(text="ignition unit").matches[0].score < 0.1
    base.edit.add("ignition unit", synonyms=["mag"])
    best = base.ask(text="ignition units").matches[0]
    assert best.text == "left mag drop"
    assert best.score > 0.7


def test_a_script_without_spaces_matches_by_pairs_of_characters():
    best = narratives("油温过高导致漏电", "液压泵漏油严重", "电机异响").ask(text="漏油").matches[0]
    assert (best.text, best.parts[0].stored) == ("液压泵漏油严重", "漏油")


def test_the_excerpt_is_the_passage_that_matched():
    story = "The crew was called at night. " * 12 + "A crack was found at the flange. All left."
    best = narratives(story, "flat tyre").ask(text="cracked at flange").matches[0]
    assert best.excerpt.startswith("…")
    assert [piece for piece, marked in best.excerpt.pieces() if marked] == ["crack", "flange"]
    assert best.parts[0].reason == "has crack, flange"
    assert best.to_dict()["excerpt"] == best.excerpt


def test_a_retained_case_counts_at_once():
    base = build()
    before = base.ask(text="sparks at the brushes").diagnoses["overheating"]
    base.retain({"cause": "overheating", "text": "brushes sparking badly"})
    assert base.ask(text="sparks at the brushes").diagnoses["overheating"] > before + 0.2


def test_meaning_finds_a_case_that_shares_no_word(kb, encoded):
    words = "digger ruptured a buried main"
    assert kb.ask(text=words).matches[0].score < 0.1
    answer = creek.open(encoded).ask(text=words)
    assert leader(answer) == answer.matches[0].diagnosis == "dig-in"


def test_vectors_are_stored_and_follow_every_change(encoded, tmp_path, monkeypatch):
    path = shutil.copy(encoded, tmp_path)
    writer, reader = creek.open(path), creek.open(path)
    writer.retain({"cause": "overheating", "text": "smoke from the stator"})
    writer.edit.remove_cases("1")
    writer.undo()
    expected = writer.ask(text="fumes off the windings")
    texts, encode = [], encoder.Encoder.encode
    monkeypatch.setattr(encoder.Encoder, "encode", lambda e, t: texts.extend(t) or encode(e, t))
    for other in reader, creek.open(path):
        answer = other.ask(text="fumes off the windings")
        assert answer.diagnoses == pytest.approx(expected.diagnoses)
        assert answer.matches == expected.matches
    assert set(texts) == {"fumes off the windings"}


def test_a_query_with_no_words_never_loads_the_encoder(encoded):
    code = (
        f"import creek, sys; creek.open({str(encoded)!r}).ask(['north']).to_json();"
        "assert not {'onnxruntime', 'tokenizers', 'huggingface_hub'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_model_in_a_folder_serves_and_an_answer_says_when_it_has_gone(encoded, tmp_path):
    from huggingface_hub import hf_hub_download

    revision = creek.open(encoded).snapshot.settings.encoder_revision
    tokenizer = hf_hub_download(encoder.DEFAULT_MODEL, "tokenizer.json", revision=revision)
    folder = shutil.copytree(Path(tokenizer).parent, tmp_path / "model")
    base = build(encoder=folder, path=tmp_path / "own.creek")
    assert base.ask(text="excavator hit it").matches[0].diagnosis == "dig-in"
    shutil.rmtree(folder)
    encoder.load.cache_clear()
    answer = creek.open(tmp_path / "own.creek").ask(text="backhoe")
    assert "no encoder" in [note.kind for note in answer.notes]
    assert leader(answer) == "dig-in"


def test_a_model_that_cannot_be_had_is_said_to_be_and_the_build_goes_on(tmp_path):
    base = build(encoder=tmp_path)
    assert any("not meaning" in note for note in base.notes)
    assert not base.snapshot.settings.encoder
    assert leader(base.ask(text="backhoe")) == "dig-in"


def test_much_text_is_not_encoded_unasked(monkeypatch):
    monkeypatch.delenv("CREEK_ENCODER", raising=False)
    monkeypatch.setattr("creek.cases.model.narratives.MAX_ENCODED_WORDS", 100)
    base = build(encoder=None)
    assert not base.snapshot.vectors.batches
    assert any("`encode`" in note for note in base.notes)


def test_a_changed_byte_among_the_vectors_is_damage(encoded, tmp_path):
    path = shutil.copy(encoded, tmp_path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE vectors SET data = zeroblob(length(data))")
    with pytest.raises(creek.CreekError, match="damaged"):
        creek.open(path).info()


def test_the_net_reads_for_a_diagnosis_that_has_no_case_until_cases_take_over():
    base = build()
    base.edit.add("cavitation", value_of="cause", description="Sounds like gravel in the pump.")
    base.edit.add("fluctuating gauge needle")
    base.edit.link("cavitation", "causes", "fluctuating gauge needle")
    described = base.ask(text="pump sounds like gravel")
    assert leader(described) == "cavitation"
    assert "Sounds like gravel" in described.support[0].reason
    assert leader(base.ask(text="needle of gauge fluctuates")) == "cavitation"
    base.retain(
        [{"cause": "overheating", "text": f"pump sounds like gravel {n}"} for n in range(12)]
    )
    assert leader(base.ask(text="pump sounds like gravel")) == "overheating"
