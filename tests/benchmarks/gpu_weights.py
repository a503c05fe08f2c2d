"""A transformers model as Copia's network takes it, made without CTranslate2, which a bare machine lacks."""

import torch

from workbench.engines.neural.weights import Converted

_ACTIVATIONS = {"relu": 0, "gelu_new": 1, "swish": 2, "silu": 2, "gelu": 3}


def rounded(matrix):
    """In int8 with a scale for each row, as the model cache holds it."""
    scale = torch.tensor(127.0) / matrix.abs().amax(1).clamp(min=1e-20)
    return (matrix * scale[:, None]).round().to(torch.int8), scale


class _Weights(dict):
    def linear(self, name, *layers):
        self[f"{name}/weight"], self[f"{name}/weight_scale"] = rounded(
            torch.cat([each.weight for each in layers])
        )
        if getattr(layers[0], "bias", None) is not None:
            self[f"{name}/bias"] = torch.cat([each.bias for each in layers])

    def norm(self, scope, layer):
        self[f"{scope}/layer_norm/gamma"] = layer.weight.clone()
        if getattr(layer, "bias", None) is not None:
            self[f"{scope}/layer_norm/beta"] = layer.bias.clone()

    def attention(self, scope, norm, query, key, value, out):
        own = scope.endswith("self_attention")
        for index, fused in enumerate(
            [[query, key, value], [out]] if own else [[query], [key, value], [out]]
        ):
            self.linear(f"{scope}/linear_{index}", *fused)
        self.norm(scope, norm)

    def settings(self, scope, **values):
        self.update({f"{scope}/{name}": torch.tensor(value) for name, value in values.items()})


@torch.no_grad()
def converted(model):
    """Its pieces are named by their numbers. Like Copia's conversion, it bars Marian from writing `<pad>`."""
    config, weights = model.config, _Weights()
    start = getattr(config, "decoder_start_token_id", None) or 0
    for side, stack in (("encoder", model.get_encoder()), ("decoder", model.get_decoder())):
        weights.linear(
            "encoder/embeddings_0" if side == "encoder" else "decoder/embeddings", stack.embed_tokens
        )
        (_t5 if config.model_type == "t5" else _bart)(weights, side, stack, config)
    weights.linear("decoder/projection", model.lm_head)
    if config.model_type == "marian":
        model.final_logits_bias[0, start] = -1e4
        weights["decoder/projection/bias"] = model.final_logits_bias[0].clone()
    sources, targets = (
        [str(number) for number in range(len(weights[f"{table}/weight"]))]
        for table in ("encoder/embeddings_0", "decoder/projection")
    )
    return Converted(dict(weights), sources, targets, "0", str(start), str(config.eos_token_id))


def _t5(weights, side, stack, config):
    activation = _ACTIVATIONS[config.dense_act_fn]
    weights.settings(side, num_heads=config.num_heads, pre_norm=1, activation=activation, scale_embeddings=0)
    if getattr(config, "scale_decoder_outputs", config.tie_word_embeddings):
        weights.settings("decoder", scale_outputs=config.d_model**-0.5)
    weights.norm(side, stack.final_layer_norm)
    first = f"{side}/layer_0/self_attention"
    table = stack.block[0].layer[0].SelfAttention.relative_attention_bias
    weights[f"{first}/relative_attention_bias"] = table.weight.clone()
    weights.settings(first, relative_attention_max_distance=config.relative_attention_max_distance)
    for index, block in enumerate(stack.block):
        scope, (*attentions, last) = f"{side}/layer_{index}", block.layer
        for name, layer in zip(("self_attention", "attention"), attentions, strict=False):
            own = layer.EncDecAttention if name == "attention" else layer.SelfAttention
            weights.attention(f"{scope}/{name}", layer.layer_norm, own.q, own.k, own.v, own.o)
            weights.settings(f"{scope}/{name}", queries_scale=1.0)
        names = {"wi_0": "0", "wi_1": "0_noact"} if config.is_gated_act else {"wi": "0"}
        for theirs, ours in (names | {"wo": "1"}).items():
            weights.linear(f"{scope}/ffn/linear_{ours}", getattr(last.DenseReluDense, theirs))
        weights.norm(f"{scope}/ffn", last.layer_norm)


def _bart(weights, side, stack, config):
    m2m100, positions = config.model_type == "m2m_100", stack.embed_positions
    weights.settings(
        side,
        num_heads=getattr(config, f"{side}_attention_heads"),
        pre_norm=int(m2m100),
        activation=_ACTIVATIONS[config.activation_function],
        scale_embeddings=int(config.scale_embedding),
    )
    table = positions.weights[positions.offset :] if m2m100 else positions.weight
    weights[f"{side}/position_encodings/encodings"] = table.clone()
    if m2m100:
        weights.norm(side, stack.layer_norm)
    for index, layer in enumerate(stack.layers):
        scope = f"{side}/layer_{index}"
        for ours, theirs in (("self_attention", "self_attn"), ("attention", "encoder_attn")):
            if own := getattr(layer, theirs, None):
                norm = getattr(layer, f"{theirs}_layer_norm")
                weights.attention(f"{scope}/{ours}", norm, own.q_proj, own.k_proj, own.v_proj, own.out_proj)
        weights.linear(f"{scope}/ffn/linear_0", layer.fc1)
        weights.linear(f"{scope}/ffn/linear_1", layer.fc2)
        weights.norm(f"{scope}/ffn", layer.final_layer_norm)
