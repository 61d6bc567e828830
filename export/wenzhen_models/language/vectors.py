"""Character vectors from a pretrained model's embedding table, for a new tagger to start from."""

import torch
from torch import Tensor

from wenzhen_models.language.model import EMBEDDING_SCALE
from wenzhen_models.pretrained import loading


@torch.no_grad()
def character_vectors(name: str, characters: str, size: int) -> Tensor:
    """At most `size` principal components of each character's embedding in a hub model or folder."""
    with loading(name, "vectors") as (transformers, revision):
        model = transformers.AutoModel.from_pretrained(name, revision=revision, dtype=torch.float32)
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, revision=revision)
    table = model.get_input_embeddings()(torch.tensor(tokenizer.convert_tokens_to_ids(list(characters))))
    components: Tensor = torch.linalg.svd(table - table.mean(0), full_matrices=False).U[:, :size]
    return components * EMBEDDING_SCALE / components.std()
