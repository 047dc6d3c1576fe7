"""Where a user's games are kept."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    chosen = os.environ.get("CATCHTEN_DATA")
    return Path(chosen) if chosen else platformdirs.user_data_path("catchten", appauthor=False)
