import pytest

import bezzel


def test_a_count_resumes_from_half_a_ledger(tmp_path):
    path = tmp_path / "13.ledger"
    assert bezzel.count(13, checkpoint=path) == 73712
    lines = path.read_text().splitlines(keepends=True)
    path.write_text("".join(lines[: len(lines) // 2]))
    seen = []
    assert bezzel.count(13, checkpoint=str(path), unique=True, progress=seen.append) == 9233
    assert seen[0] > 0


def test_a_damaged_line_is_named_and_counted_again(tmp_path):
    path = tmp_path / "12.ledger"
    bezzel.count(12, checkpoint=path)
    lines = path.read_text().splitlines(keepends=True)
    lines[-2] = "x" + lines[-2]
    path.write_text("".join(lines))
    with pytest.warns(UserWarning, match=f"line {len(lines) - 1} is damaged") as warnings:
        assert bezzel.count(12, checkpoint=path) == 14200
    assert warnings[0].filename == __file__


def test_the_ledger_of_another_count_is_refused_and_kept(tmp_path):
    path = tmp_path / "12.ledger"
    bezzel.count(12, checkpoint=path)
    before = path.read_bytes()
    with pytest.raises(ValueError, match="another file"):
        bezzel.count(13, checkpoint=path)
    assert path.read_bytes() == before


def test_a_missing_folder_is_an_os_error(tmp_path):
    with pytest.raises(FileNotFoundError, match="ledger"):
        bezzel.count(12, checkpoint=tmp_path / "missing" / "12.ledger")
