"""What a result was made with."""

from importlib import metadata

# Raised whenever the same seed would no longer give the same fights.
ENGINE_VERSION = 2


def package_version(name: str = "rixe") -> str:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return "unknown"
