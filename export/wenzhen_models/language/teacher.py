"""A pretrained BERT under the tagger's heads. It labels text for the Bi-LSTM, and is never served."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from wenzhen.errors import InvalidInput
from wenzhen.reader.encoding import MARKS, PADDING, Vocabulary
from wenzhen_models.language.model import EMBEDDING_SCALE, Heads, Logits
from wenzhen_models.pretrained import loading

_HIDDEN = 512
_MARK_SCALE = 0.05  # marks learn at the heads' rate, and must not drown the pretrained embeddings
# cuDNN's attention is planned anew for every shape of batch.
_KERNELS = [SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


class Teacher(Heads):
    """Takes the tagger's own inputs, a token to a character, so that their outputs line up."""

    tokens: Tensor

    def __init__(self, name: str, vocabulary: Vocabulary) -> None:
        with loading(name, "teacher") as (transformers, revision):
            backbone = transformers.AutoModel.from_pretrained(name, revision=revision, dtype=torch.float32)
            tokenizer = transformers.AutoTokenizer.from_pretrained(name, revision=revision)
        if None in (tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.unk_token_id):
            raise InvalidInput(f"the teacher {name} is not laid out like BERT")
        width = backbone.config.hidden_size
        super().__init__(_HIDDEN, width, len(vocabulary.names))
        self.backbone = backbone
        self.marks = nn.Embedding(len(MARKS), width)
        nn.init.zeros_(self.marks.weight)
        self.mix = nn.Linear(width, _HIDDEN)
        self._opening = tokenizer.cls_token_id
        # Padding reads as the closing token, of which only the first is attended to.
        tokens = tokenizer.convert_tokens_to_ids(list(vocabulary.characters))
        self.register_buffer(
            "tokens", torch.tensor([tokenizer.sep_token_id, tokenizer.unk_token_id, *tokens])
        )

    def forward(self, characters: Tensor, marks: Tensor) -> Logits:
        real = characters != PADDING
        tokens = functional.pad(self.tokens[functional.pad(characters, (0, 1))], (1, 0), value=self._opening)
        embedded = self.backbone.get_input_embeddings()(tokens)
        positions = torch.arange(tokens.shape[1], device=tokens.device).unsqueeze(0)
        attended = positions < real.sum(1, keepdim=True) + 2
        with torch.autocast("cuda", torch.bfloat16, enabled=tokens.is_cuda), sdpa_kernel(_KERNELS):
            read = self.backbone(
                inputs_embeds=embedded + _MARK_SCALE * self.marks(functional.pad(marks, (1, 1))),
                attention_mask=attended[:, None, None].expand(-1, 1, tokens.shape[1], -1),
                token_type_ids=torch.zeros_like(tokens),
                position_ids=positions.clamp(max=self.backbone.config.max_position_embeddings - 1),
            ).last_hidden_state.float()
        return self.score(functional.gelu(self.mix(read[:, 1:-1])) * real.unsqueeze(2), read[:, 0])

    @torch.no_grad()
    def embeddings(self, size: int) -> Tensor:
        """At most `size` principal components of its characters' embeddings, to start a tagger from."""
        table = self.backbone.get_input_embeddings()(self.tokens).cpu()
        components: Tensor = torch.linalg.svd(table - table.mean(0), full_matrices=False).U[:, :size]
        return components * EMBEDDING_SCALE / components.std()
