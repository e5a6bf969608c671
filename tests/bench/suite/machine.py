"""What the figures were measured on. It names no user or host."""

import os
import platform
import re
from pathlib import Path

from .rig import Rig


def first_match(pattern: str, *files: Path) -> str:
    matches = (re.search(pattern, file.read_text(errors="replace"), re.MULTILINE) for file in files if file.is_file())
    return next((match[1] for match in matches if match), "unknown")


def describe_machine(rig: Rig) -> dict[str, str]:
    compiler = list(rig.build.glob("CMakeFiles/*/CMakeCXXCompiler.cmake"))
    return {"processor": first_match(r"^model name\s*: (.+)", Path("/proc/cpuinfo")),
            "cores": str(len(os.sched_getaffinity(0))),
            "system": first_match(r'^PRETTY_NAME="?([^"\n]+)', Path("/etc/os-release")) + ", " + platform.machine(),
            "compiler": " ".join(first_match(rf'CMAKE_CXX_COMPILER_{fact} "(.+)"', *compiler)
                                 for fact in ("ID", "VERSION")),
            "load before the run": f"{os.getloadavg()[0]:.1f}"}
