import json

import pytest

from explorer.cli import main


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ('{"x": [1, 2, 3], "y": [3, 5, 7]}', []),
        ('{"x": 1, "y": 3}\n{"x": 2, "y": 5}\n', []),
        ("x,y\n1,3\n2,-99\n3,7\n4,9999\n", ["--missing", "-99,9999"]),
    ],
)
def test_fit_reads_json_objects_and_codes_for_gaps(tmp_path, capsys, text, options):
    (path := tmp_path / "table").write_text(text)
    assert main(["fit", "regression", str(path), "--json", *options]) == 0
    assert json.loads(capsys.readouterr().out)["weights"] == pytest.approx([1, 2])
