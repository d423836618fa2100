"""A batch is padded to its longest text. On a CPU, the padding would cost as much as the words."""

from collections.abc import Callable
from typing import Any


def skip_padding(layers: Any, entry: Any, mask_of: Callable[..., Any]) -> None:
    """Makes the matrix products in `layers` pass over the padding. No other token's result changes.

    The torch module `entry` is called before them, and `mask_of` finds the real tokens from its arguments.
    """
    import torch

    real = torch.ones(0, dtype=torch.bool)

    def remember(_: Any, arguments: tuple[Any, ...]) -> None:
        nonlocal real
        real = mask_of(*arguments)

    def packed(_: Any, arguments: tuple[Any]) -> Any:
        (states,) = arguments
        return states[real] if states.shape[:-1] == real.shape else states

    def padded(_: Any, arguments: tuple[Any], states: Any) -> Any:
        if states.dim() > 2:
            return states
        whole = states.new_zeros((*real.shape, states.shape[-1]))
        whole[real] = states
        return whole

    entry.register_forward_pre_hook(remember)
    for linear in (each for each in layers.modules() if isinstance(each, torch.nn.Linear)):
        linear.register_forward_pre_hook(packed)
        linear.register_forward_hook(padded)
