import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder
from pathspec import GitIgnoreSpec

ROOT = Path(__file__).parents[1]
PRIVATE = ["config/reporter.yaml", "config/dkim.pem", "config/.env.bak", "config/team.yaml"]


@pytest.fixture
def shipped():
    """What git tracks in config/, made here beside a user's own files."""
    if not (ROOT / ".git").exists():
        pytest.skip("this is no git checkout")
    names = subprocess.check_output(["git", "ls-files", "config"], cwd=ROOT, text=True).split()
    for name in (*names, *PRIVATE, "README.md", "LICENSE"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).touch()
    shutil.copy(ROOT / "pyproject.toml", ".")
    return set(names)


@pytest.mark.parametrize(("builder", "prefix"), [(WheelBuilder, "reporter/"), (SdistBuilder, "")])
def test_a_package_has_every_default_and_no_file_of_the_user(shipped, builder, prefix):
    files = builder(str(Path.cwd())).recurse_selected_project_files()
    packed = {file.distribution_path for file in files if "config" in file.relative_path}
    assert packed == {os.path.normpath(prefix + name) for name in shipped}


def test_an_image_has_every_default_and_no_file_of_the_user(shipped):
    ignored = GitIgnoreSpec.from_lines((ROOT / ".dockerignore").read_text().splitlines())
    assert {name for name in (*shipped, *PRIVATE) if not ignored.match_file(name)} == shipped


def test_git_ignores_the_users_settings_and_keys():
    ignored = GitIgnoreSpec.from_lines((ROOT / ".gitignore").read_text().splitlines())
    assert all(map(ignored.match_file, PRIVATE[:3]))
