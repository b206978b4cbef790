"""A folder on `PYTHONPATH`, in which a test installs and removes packages as pip would."""

import shutil
from importlib.metadata import distribution, entry_points
from pathlib import Path

from tallyhold_core.installed import GROUP, installed_services

GAME_SYSTEMS = [
    point.name
    for point in distribution("tallyhold").entry_points.select(group=GROUP)
    if installed_services()[point.name].is_on != "always"
]


class Packages:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        self.env = {"PYTHONPATH": str(folder)}

    def install(self, package, systems, files=None):
        """`systems` are its entry points, and `files` texts by path."""
        lines = "".join(f"{name} = {value}\n" for name, value in systems.items())
        about = f"{package.replace('-', '_')}-1.dist-info"
        version = distribution("tallyhold").version
        self.write(
            {
                f"{about}/METADATA": f"Name: {package}\nVersion: {version}\n",
                f"{about}/entry_points.txt": f"[{GROUP}]\n{lines}",
                **(files or {}),
            }
        )

    def write(self, files):
        for path, text in files.items():
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / path).write_text(text)

    def install_studio(self):
        """Two systems of a stranger's: `pawn`, deep in a package, and `bell2`, which is one module."""
        shutil.copytree(Path(__file__).with_name("studio_systems"), self.folder, dirs_exist_ok=True)
        self.install("studio-systems", {"pawn": "studio.pawn.service:SERVICE", "bell2": "bell:SERVICE"})

    def uninstall_all(self):
        shutil.rmtree(self.folder)
        self.folder.mkdir()

    def hide(self, names):
        """Takes systems of ours away, since these entry points and modules are found before the real ones."""
        ours = [point for point in entry_points(group=GROUP) if point.dist.name == "tallyhold"]
        gone = {
            f"{point.module.partition('.')[0]}.py": "raise ModuleNotFoundError(__name__)\n"
            for point in ours
            if point.name in names
        }
        self.install(
            "tallyhold", {point.name: point.value for point in ours if point.name not in names}, gone
        )
