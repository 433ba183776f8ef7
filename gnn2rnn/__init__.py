"""A symbol-invariant graph network feeding a per-clause RNN. Arrays in, choices out."""

import os

SHIPPED_WEIGHTS = os.path.join(os.path.dirname(__file__), "mizar.safetensors")
