"""Where the project is, and how a user installs it."""

import os
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["HAIL_BUILD"])


def install(test, component):
    """Installs it and then moves it, since nothing may depend on where it was put."""
    test.command("cmake", "--install", BUILD, "--component", component, "--prefix", test.folder / "first")
    return (test.folder / "first").rename(test.folder / "moved")
