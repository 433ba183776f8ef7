"""Muon (Jordan et al.) for the hidden matrices and AdamW for the rest.

torch has a Muon, but it works in bfloat16 and one matrix at a time, which is slow on a CPU.
"""

import numpy as np
import torch
from torch import Tensor

_MOMENTUM = 0.95
_DECAY = 0.01
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)
_ADAM_MOMENTS = ("step", "exp_avg", "exp_avg_sq")


class Optimiser:
    def __init__(self, weights: dict[str, Tensor]) -> None:
        self.weights = weights
        outer = ("kinds", "stages", "stop", "score")  # embeddings and outputs
        hidden = [name for name in weights if not name.startswith(outer)]
        self.momenta = {name: torch.zeros_like(weights[name]) for name in hidden}
        self.others = {name: weight for name, weight in weights.items() if name not in hidden}
        self.adam = torch.optim.AdamW(self.others.values(), betas=(0.9, 0.98), fused=True)
        self.by_shape: dict[torch.Size, list[str]] = {}
        for name in hidden:
            self.by_shape.setdefault(weights[name].shape, []).append(name)

    def step(self, rate: float, gradients: dict[str, Tensor]) -> None:
        for name, weight in self.weights.items():
            weight.grad = gradients[name]
        torch.nn.utils.clip_grad_norm_(self.weights.values(), 1.0, foreach=True)
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        with torch.no_grad():
            for shape, names in self.by_shape.items():
                ahead = [self._look_ahead(name, gradients[name]) for name in names]
                # This scale gives the updates the size that AdamW's have.
                size = 0.2 * rate * max(shape) ** 0.5
                for name, update in zip(names, _orthogonalised(torch.stack(ahead)), strict=True):
                    self.weights[name].mul_(1 - rate * _DECAY).add_(update, alpha=-size)

    def _look_ahead(self, name: str, gradient: Tensor) -> Tensor:
        return gradient.lerp(self.momenta[name].lerp_(gradient, 1 - _MOMENTUM), _MOMENTUM)

    def moments(self) -> dict[str, np.ndarray]:
        tensors = {f"momentum/{name}": momentum for name, momentum in self.momenta.items()}
        for name, weight in self.others.items():
            tensors |= {f"{kind}/{name}": it for kind, it in self.adam.state[weight].items()}
        return {name: tensor.cpu().numpy() for name, tensor in tensors.items()}

    def restore(self, arrays: dict[str, np.ndarray]) -> None:
        for name, momentum in self.momenta.items():
            momentum.copy_(torch.tensor(arrays.get(f"momentum/{name}", 0.0)))
        for name, weight in self.others.items():
            if f"step/{name}" in arrays:
                self.adam.state[weight] = {
                    kind: torch.tensor(arrays[f"{kind}/{name}"], device=weight.device)
                    for kind in _ADAM_MOMENTS
                }


def _orthogonalised(matrices: Tensor) -> Tensor:
    """[count, rows, columns] with every singular value brought near 1."""
    if matrices.shape[1] > matrices.shape[2]:
        return _orthogonalised(matrices.mT).mT
    linear, cubic, quintic = _NEWTON_SCHULZ
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = matrices @ matrices.mT
        higher = torch.baddbmm(gram, gram, gram, beta=cubic, alpha=quintic)
        matrices = torch.baddbmm(matrices, higher, matrices, beta=linear)
    return matrices
