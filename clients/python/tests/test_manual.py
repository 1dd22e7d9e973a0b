"""The manual's Python runs as it is written."""

import re
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("page", "last_file"),
    [("python.md", None), ("grid.md", None), ("outside-game.md", None), ("cluster.md", "sweep")],
)
def test_the_examples_of_a_page_run(page, last_file):
    text = (Path(__file__).parents[3] / "docs" / page).read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert blocks
    Path("page.py").write_text("\n".join(blocks), encoding="utf-8")
    subprocess.run([sys.executable, "page.py"], check=True)
    assert last_file is None or len(list(Path(last_file).iterdir())) == 4
