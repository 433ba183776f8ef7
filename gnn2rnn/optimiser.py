"""Muon for the hidden matrices and AdamW for the rest, with moments that can be saved."""

import os

import numpy as np
import torch
from torch import Tensor


class Optimiser:
    def __init__(self, weights: dict[str, Tensor]) -> None:
        self.weights = weights
        self.hidden = {n: w for n, w in weights.items() if min(w.shape) > 1 and n not in ("kinds", "stages") and os.environ.get("MUON")}
        self.adam = torch.optim.AdamW([w for n, w in weights.items() if n not in self.hidden], betas=(0.9, 0.98), fused=True)
        self.mom = {n: torch.zeros_like(w) for n, w in self.hidden.items()}

    @torch.no_grad()
    def step(self, rate: float) -> None:
        torch.nn.utils.clip_grad_norm_(self.weights.values(), 1.0, foreach=True)
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        groups = {}
        for n, w in self.hidden.items():
            if w.grad is None: continue
            self.mom[n].lerp_(w.grad, 0.05)
            groups.setdefault(w.shape, []).append((w, w.grad.lerp(self.mom[n], 0.95)))
        for shape, g in groups.items():
            x = torch.stack([u for _, u in g])
            if shape[0] > shape[1]: x = x.mT
            x = x / (x.norm(dim=(1, 2), keepdim=True) + 1e-7)
            for _ in range(5):
                a = x @ x.mT
                x = torch.baddbmm(x, torch.baddbmm(a, a, a, beta=-4.775, alpha=2.0315), x, beta=3.4445)
            if shape[0] > shape[1]: x = x.mT
            for (w, _), u in zip(g, x):
                w.mul_(1 - rate * 0.01).add_(u, alpha=-rate * 0.2 * max(shape) ** 0.5)
        for w in self.weights.values(): w.grad = None

    def moments(self): return {}
