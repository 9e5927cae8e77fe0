"""Runs the code of the manual's page."""

import re
import runpy
from pathlib import Path

import matplotlib.pyplot as plt

ROOT = Path(__file__).parents[2]


def test_the_page_runs_from_a_frame_to_a_plot(monkeypatch, tmp_path):
    monkeypatch.chdir(ROOT)
    plt.switch_backend("agg")
    shown = []
    monkeypatch.setattr(plt, "show", lambda: shown.append(plt.gcf()) or plt.close())
    page = (ROOT / "docs/python.md").read_text()
    script = tmp_path / "page.py"
    script.write_text("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)))
    names = runpy.run_path(str(script))
    assert len(shown) == 2
    assert names["low"].shape == (len(names["new"]),)
    assert "plas" in " ".join(it.get_text() for it in shown[0].axes[0].get_yticklabels())
