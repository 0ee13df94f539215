import sys

import pytest


@pytest.fixture(autouse=True)
def _in_this_process(no_child):
    pass


@pytest.fixture
def edit(world, monkeypatch, tmp_path):
    def run(expression, *options):
        """The expression turns `text` into what the editor saves."""
        script = tmp_path / "editor.py"
        script.write_text(
            "import pathlib, re, sys\n"
            "path = pathlib.Path(sys.argv[1])\n"
            "text = path.read_text('utf-8-sig')\n"
            f"path.write_text({expression}, 'utf-8-sig', newline='\\r\\n')\n"
        )
        monkeypatch.setenv("VISUAL", f"{sys.executable} {script}")
        return world.command("edit", *options)

    return run
