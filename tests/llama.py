"""A tiny Llama checkpoint, and a plain forward pass that shares no code with the product."""

import json
import string

import numpy as np

CONFIG = {
    "model_type": "llama",
    "num_hidden_layers": 2,
    "hidden_size": 64,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "rope_theta": 1000,
    "rms_norm_eps": 1e-5,
    "bos_token_id": 0,
}
MERGES = [("Ġ", "t"), ("h", "e"), ("Ġt", "he"), ("Ġ", "c"), ("a", "t"), ("Ġc", "at")]
TOKENS = ["Ċ", "Ġ", *string.ascii_letters, *string.digits, *string.punctuation]
TOKENS += ["".join(pair) for pair in MERGES]


def write_checkpoint(folder):
    """Returns the weights, which bfloat16 holds exactly."""
    random = np.random.default_rng(1)
    shapes = {"model.embed_tokens": (len(TOKENS), 64), "model.norm": (64,)}
    layer = {"input_layernorm": (64,), "post_attention_layernorm": (64,)}
    layer |= {f"self_attn.{p}_proj": (32 if p in "kv" else 64, 64) for p in "qkvo"}
    layer |= {"mlp.gate_proj": (96, 64), "mlp.up_proj": (96, 64), "mlp.down_proj": (64, 96)}
    shapes |= {f"model.layers.{n}.{name}": shape for n in range(2) for name, shape in layer.items()}
    weights, header, data = {}, {}, b""
    for name, shape in shapes.items():
        values = random.normal(len(shape) == 1, 0.1, shape).astype(np.float32)
        halves = (values.view(np.uint32) >> 16).astype("<u2")
        weights[name] = (halves.astype(np.uint32) << 16).view(np.float32)
        offsets = [len(data), len(data) + halves.nbytes]
        header[f"{name}.weight"] = {"dtype": "BF16", "shape": shape, "data_offsets": offsets}
        data += halves.tobytes()
    head = json.dumps(header).encode()
    folder.mkdir(exist_ok=True)
    (folder / "model.safetensors").write_bytes(len(head).to_bytes(8, "little") + head + data)
    (folder / "config.json").write_text(json.dumps(CONFIG))
    byte_level = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
    vocabulary = {token: index for index, token in enumerate(TOKENS)}
    model = {"type": "BPE", "vocab": vocabulary, "merges": MERGES, "unk_token": "?"}
    tokenizer = {"version": "1.0", "added_tokens": [], "model": model}
    tokenizer |= {"pre_tokenizer": byte_level, "decoder": byte_level}
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return weights


def forward(weights, config, tokens):
    """The logits after each token."""
    count, heads = len(tokens), config["num_attention_heads"]
    size = config["hidden_size"] // heads
    angles = np.arange(count)[:, None] / config["rope_theta"] ** (np.arange(0, size, 2) / size)

    def norm(x, name):
        return x / np.sqrt((x**2).mean(-1, keepdims=True) + config["rms_norm_eps"]) * weights[name]

    def split(x, name, rotated=True):
        x = (x @ weights[name].T).reshape(count, -1, size).transpose(1, 0, 2)
        if rotated:
            turned = (x[..., : size // 2] + 1j * x[..., size // 2 :]) * np.exp(1j * angles)
            x = np.concatenate([turned.real, turned.imag], axis=-1)
        return x.repeat(heads // len(x), axis=0)

    x = weights["model.embed_tokens"][list(tokens)]
    for n in range(config["num_hidden_layers"]):
        at = f"model.layers.{n}"
        h = norm(x, f"{at}.input_layernorm")
        q, k, v = (split(h, f"{at}.self_attn.{p}_proj", p != "v") for p in "qkv")
        attention = np.tril(np.exp(q @ k.transpose(0, 2, 1) / np.sqrt(size)))
        mixed = (attention / attention.sum(-1, keepdims=True)) @ v
        x = x + mixed.transpose(1, 0, 2).reshape(count, -1) @ weights[f"{at}.self_attn.o_proj"].T
        h = norm(x, f"{at}.post_attention_layernorm")
        gate, up = (h @ weights[f"{at}.mlp.{p}_proj"].T for p in ("gate", "up"))
        x = x + (gate / (1 + np.exp(-gate)) * up) @ weights[f"{at}.mlp.down_proj"].T
    return norm(x, "model.norm") @ weights["model.embed_tokens"].T
