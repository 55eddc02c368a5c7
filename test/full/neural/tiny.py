"""Writes a tiny untrained encoder: `tiny.py KIND FOLDER WORD...`. Other words are cut into letters."""

import string
import sys

import torch
import transformers as hf

kind, folder, *words = sys.argv[1:]
letters = list(string.ascii_letters + string.digits + string.punctuation + "çãõáéíóúêô")
words = sorted(set(words) - set(letters))
scored = [(f"▁{word}", -1.0) for word in words] + [(letter, -5.0) for letter in ["▁", *letters]]
sizes = {"hidden_size": 48, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 96}
torch.manual_seed(0)

if kind == "bert":
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words, *letters, *(f"##{one}" for one in letters)]
    tokenizer = hf.BertTokenizer(vocab={piece: i for i, piece in enumerate(pieces)}, do_lower_case=False)
    config = hf.BertConfig(vocab_size=len(tokenizer), max_position_embeddings=48, initializer_range=0.1, **sizes)
    model = hf.BertForMaskedLM(config)
elif kind == "xlm-roberta":
    special = [(piece, 0.0) for piece in ("<s>", "<pad>", "</s>", "<unk>", "<mask>")]
    tokenizer = hf.XLMRobertaTokenizer(vocab=special + scored)
    config = hf.XLMRobertaConfig(vocab_size=len(tokenizer), max_position_embeddings=50, type_vocab_size=1, **sizes)
    model = hf.XLMRobertaForMaskedLM(config)
else:
    tokenizer = hf.T5Tokenizer(vocab=[("<pad>", 0.0), ("</s>", 0.0), ("<unk>", 0.0), *scored], extra_ids=0)
    config = hf.MT5Config(vocab_size=len(tokenizer), d_model=48, d_kv=24, d_ff=96, num_layers=2, num_heads=2)
    model = hf.MT5ForConditionalGeneration(config)

model.save_pretrained(folder)
tokenizer.save_pretrained(folder)
