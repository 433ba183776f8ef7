"""Weights with their configuration in one safetensors file. Loading one runs no code."""

import json
import os
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from gnn2rnn.backend import Backend
from gnn2rnn.encoder import Architecture
from gnn2rnn.network import Config, Network


class CheckpointError(Exception):
    pass


def save_checkpoint(
    path: Path, config: Architecture, arrays: dict[str, np.ndarray], notes: dict[str, Any]
) -> None:
    """The file is replaced in one step, so an interrupted save leaves the old one."""
    header = {"version": len(config.ADDITIONS) + 1, "config": asdict(config), "notes": notes}
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".partial")
    partial.write_bytes(save(arrays, {config.FORMAT: json.dumps(header)}))
    os.replace(partial, path)


def load_checkpoint(
    path: str | Path, kind: type[Architecture] = Config
) -> tuple[Architecture, dict[str, np.ndarray], dict[str, Any]]:
    try:
        with safe_open(path, "numpy") as file:
            if kind.FORMAT not in (formats := file.metadata() or {}):
                raise ValueError(f"its format is {', '.join(formats) or 'not given'}")
            header = json.loads(formats[kind.FORMAT])
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        version, latest = header["version"], len(kind.ADDITIONS) + 1
        if version not in range(1, latest + 1):
            raise CheckpointError(
                f"{path} has format version {version}; this release reads up to {latest}"
            )
        config = kind(**header["config"])
        if config.layers > len(arrays):
            raise ValueError("layers are missing")
        shapes, newer = config.shapes(), list(chain(*kind.ADDITIONS[version - 1 :]))
        for name in (name for name in shapes if name not in newer):
            if arrays[name].shape != shapes[name] or not np.isfinite(arrays[name]).all():
                raise ValueError(f"{name} is damaged")
        arrays |= {name: np.zeros(shapes[name], np.float32) for name in newer}
        return config, arrays, dict(header["notes"])
    except (OSError, SafetensorError, ValueError, KeyError, TypeError) as error:
        raise CheckpointError(f"{path} is not a usable {kind.FORMAT} model ({error})") from None


def load_network(path: str | Path) -> Network:
    config, arrays, _ = load_checkpoint(path)
    return Network(config, arrays, Backend())
