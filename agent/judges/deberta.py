"""Spares DeBERTa the work that short texts on a CPU do not need. Its scores stay the same."""

from collections.abc import Callable
from typing import Any

from ..models.products import skip_padding, use_the_fastest_kernel

_NEAR = 64  # tokens


def streamline(encoder: Any) -> None:
    import torch

    use_the_fastest_kernel(encoder)
    with torch.no_grad():
        near = _within(_NEAR, encoder.get_rel_embedding())
        for attention in (layer.attention.self for layer in encoder.layer):
            attention.register_forward_pre_hook(_with_needed_distances, with_kwargs=True)
            attention.share_att_key = False
            attention.pos_key_proj = _projected_once(attention.key_proj, near)
            attention.pos_query_proj = _projected_once(attention.query_proj, near)
    skip_padding(encoder.layer, encoder, lambda states, mask: mask.bool())


def _with_needed_distances(attention: Any, args: Any, kwargs: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """DeBERTa would use all 512 distances between tokens on every call, though a short pair has few of them."""
    table = kwargs["rel_embeddings"]
    attention.pos_ebd_size = span = min(args[0].shape[1], len(table) // 2)
    return args, kwargs | {"rel_embeddings": _within(span, table)}


def _projected_once(project: Callable[[Any], Any], near: Any) -> Callable[[Any], Any]:
    known = project(near)

    def projected(distances: Any) -> Any:
        span = distances.shape[1] // 2
        return _within(span, known)[None] if span <= _NEAR else project(distances)

    return projected


def _within(span: int, table: Any) -> Any:
    return table[len(table) // 2 - span : len(table) // 2 + span]
