"""What the adapter assumes of CrewAI, beyond its public interface."""

import os
import subprocess
import sys
from pathlib import Path


def test_crews_keep_no_log_file_and_load_no_database_or_client(world, crewai):
    from crewai import Crew

    assert "_task_output_handler" in Crew.__private_attributes__
    os.environ["CREWAI_STORAGE_DIR"] = str(Path("storage").absolute())
    world.use_model()
    world.run_flow()
    assert world.model.asked_to("review")
    assert not list(Path("storage").rglob("*.db"))
    assert "lancedb" not in sys.modules
    assert "openai" not in sys.modules


def test_only_the_child_process_imports_crewai():
    modules = "reporter.cli, reporter.app, reporter.service.serve, reporter.service.doctor"
    check = f"import sys, {modules}; sys.exit('crewai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
