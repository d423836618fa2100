"""Faster matrix products for an encoder on a CPU. The results stay the same."""

from collections.abc import Callable
from functools import partial
from typing import Any


def use_the_fastest_kernel(layers: Any) -> None:
    """For inference only. On an AMD processor, oneDNN takes half the time of torch's default, MKL."""
    import torch

    def multiply(linear: Any, states: Any) -> Any:
        return torch.nn.functional.linear(states.contiguous().to_mkldnn(), linear.weight, linear.bias).to_dense()

    for linear in (each for each in layers.modules() if isinstance(each, torch.nn.Linear) and each.weight.is_cpu):
        if torch.backends.mkldnn.is_available():  # type: ignore[no-untyped-call]
            linear.weight.data = linear.weight.data.contiguous()
            linear.forward = partial(multiply, linear)  # type: ignore[method-assign]
        else:
            linear.weight.data = linear.weight.data.t().contiguous().t()  # The default is faster by column.


def skip_padding(layers: Any, entry: Any, mask_of: Callable[..., Any]) -> None:
    """Makes the matrix products in `layers` pass over a batch's padding, which would cost as much as the words.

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
