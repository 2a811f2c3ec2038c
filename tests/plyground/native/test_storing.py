import zlib

import numpy as np
import pytest

from plyground._bundled.native import stored

CONTENT = bytes(range(200))


class Tables:
    runs = 0

    def compute(self):
        self.runs += 1
        return np.frombuffer(CONTENT, np.uint8)

    def load(self, checksum=None):
        return stored("toy tables", checksum or zlib.crc32(CONTENT), self.compute).tobytes()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PLYGROUND_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_tables_are_computed_once_with_a_message(cache, capsys):
    tables = Tables()
    assert tables.load() == tables.load() == CONTENT
    assert tables.runs == 1
    assert capsys.readouterr().err.count("Computing the toy tables") == 1


@pytest.mark.parametrize("damaged", [b"", CONTENT[:-1], CONTENT[:-1] + b"!"])
def test_a_damaged_file_is_replaced(cache, damaged):
    tables = Tables()
    tables.load()
    (path,) = (cache / "tables").iterdir()
    path.write_bytes(damaged)
    assert tables.load() == path.read_bytes() == CONTENT


def test_tables_need_nowhere_to_be_kept(cache):
    cache.write_text("a file, where the folder should be")
    assert Tables().load() == CONTENT


def test_tables_that_come_out_wrong_are_neither_used_nor_kept(cache):
    with pytest.raises(RuntimeError, match="checksum"):
        Tables().load(checksum=1)
    assert not cache.exists()
