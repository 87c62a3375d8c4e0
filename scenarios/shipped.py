"""The encounters and bestiaries that come with rixe."""

from pathlib import Path

_HERE = Path(__file__).parent


def encounters() -> dict[str, Path]:
    """By name. Each system's are in a folder of its own."""
    return {path.stem: path for path in sorted(_HERE.glob("encounters/*/*.toml"))}


def holds(folder: Path) -> bool:
    return folder.is_relative_to(_HERE)


def bestiary(system: str) -> Path:
    return _HERE / "bestiaries" / f"{system}.toml"


def mirrors(system: str) -> list[Path]:
    """The fixed fights between equal sides on which agents are compared."""
    return sorted(_HERE.glob(f"mirrors/{system}/*.toml"))
