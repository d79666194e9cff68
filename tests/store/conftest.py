import subprocess

import pytest


@pytest.fixture
def small_volume(tmp_path):
    """A real file system of 256 MiB, for filling up."""
    folder = tmp_path / "volume"
    folder.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=256m", "tmpfs", folder], capture_output=True).returncode:
        pytest.skip("this user may not mount a small volume")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)
