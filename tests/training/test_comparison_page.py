from benchmarks.field.page import write_page
from training import workspace


def test_the_docs_page_is_made_from_the_committed_results(tmp_path):
    write_page(tmp_path)
    assert (tmp_path / "comparison.md").read_bytes() == (workspace.DOCS / "comparison.md").read_bytes()
