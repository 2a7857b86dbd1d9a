"""Gets the Python that a site serves for offline play."""

import subprocess

from tests.support.processes import PARLOUR, ROOT


def offline_runtime():
    """Return its folder. It is kept between runs, so that only the first needs the network."""
    folder, pyodide = ROOT / ".venv/offline", ROOT / "node_modules/pyodide"
    command = [*PARLOUR, "get-offline", "--offline-dir", folder, "--from", pyodide]
    subprocess.run(command, check=True)
    return folder
