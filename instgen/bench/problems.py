"""Finding the problems that a folder, a list or a file stands for."""

from pathlib import Path

from instgen.errors import UserError

SUFFIXES = (".p", ".tptp", ".p.gz", ".tptp.gz")


def find_problems(source: Path, suffixes: tuple[str, ...] = SUFFIXES) -> list[Path]:
    """The problem files under a folder, those named in a `.txt` list, or the one file given.

    A name in a list is looked up beside the list, then in `Problems` as in the TPTP library.
    """
    if source.is_dir():
        # Hidden files include the `._name.p` that macOS leaves in archives.
        found = sorted(
            path for path in source.rglob("[!.]*") if path.name.lower().endswith(suffixes)
        )
    elif not source.exists():
        raise UserError(f"{source}: no such file or folder")
    elif source.suffix.lower() == ".txt":
        names = source.read_text(encoding="utf-8-sig").splitlines()
        found = [_listed(source, name.strip()) for name in names if name.strip()]
    else:
        found = [source]
    if not found:
        raise UserError(f"{source} holds no {', '.join(suffixes)} files")
    return found


def _listed(listing: Path, name: str) -> Path:
    for folder in ("", "Problems", f"Problems/{name[:3]}"):
        if (path := listing.parent / folder / name).is_file():
            return path
    raise UserError(f"{listing} names {name}, which is neither beside it nor under Problems")
