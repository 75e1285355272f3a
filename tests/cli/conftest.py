import pytest
from support.command import DEBATE


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The working folder, which holds debate.txt."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("COLUMNS", raising=False)
    (tmp_path / "debate.txt").write_text(DEBATE, encoding="utf-8")
    return tmp_path
