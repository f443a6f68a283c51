from creek.cases.model.settings import Settings


def test_the_settings_never_hold_the_password_of_a_source():
    stored = Settings.model_validate_json('{"source": "postgresql://ann@db/x?password=sesame"}')
    assert stored.source.startswith("postgresql://ann@db/x")
    assert "sesame" not in stored.model_dump_json()
