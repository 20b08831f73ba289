import shutil
import string

import pytest

from acrosense.definitions.eight_features import Settings, load_finder, train_pairs
from acrosense.errors import AcrosenseError, InputError
from acrosense.evaluation.pairs import evaluate_pairs

torch = pytest.importorskip("torch", reason="BERT needs torch, from the extra 'bert'")
transformers = pytest.importorskip("transformers", reason="BERT needs transformers, from the extra 'bert'")


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    """Fine-tuning of a tiny BERT with random weights, whose tokens are single letters."""
    folder = tmp_path_factory.mktemp("tiny")
    letters = string.ascii_letters
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    (folder / "vocab.txt").write_text("\n".join(tokens))
    (folder / "tokenizer_config.json").write_text('{"do_lower_case": false}')
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    torch.manual_seed(0)
    transformers.BertModel(transformers.BertConfig(vocab_size=len(tokens), **sizes)).save_pretrained(folder)
    return Settings("bert-base-cased", epochs=20, learning_rate=0.005, checkpoint=str(folder), device="cpu")


@pytest.fixture(scope="module")
def pairs_file(tmp_path_factory):
    """A rule that so small a network can learn: the long form is right if it is in capitals."""
    longs = [
        f"{first} {second}" for first in ("ada", "di", "ke", "itu") for second in ("ini", "ia", "dia", "ya")
    ]
    path = tmp_path_factory.mktemp("pairs") / "pairs.txt"
    path.write_text("".join(f"xq=>{long.upper()} 1\nxq=>{long} -1\n" for long in longs))
    return path


@pytest.fixture(scope="module")
def model(tmp_path_factory, pairs_file, settings):
    path = tmp_path_factory.mktemp("bert") / "model"
    train_pairs(pairs_file, path, settings)
    return path


def test_fine_tuning_learns_and_the_stored_model_is_the_same(pairs_file, settings, model):
    fresh = evaluate_pairs(pairs_file, pairs_file, settings)
    assert fresh["f1"] > 0.9
    assert evaluate_pairs(pairs_file, pairs_file, model=model) == fresh


def test_a_bert_model_finds_definitions(model):
    found = load_finder(model)("ada ini (xq). ITU DIA (xq).")
    assert [one.long for one in found if one.short == "xq"] == ["ITU DIA"]


@pytest.mark.parametrize("damage", [lambda data: data[:-100], lambda data: data.replace(b"F32", b"X32")])
def test_a_damaged_model_is_refused(tmp_path, model, damage):
    (tmp_path / "model").write_bytes(damage(model.read_bytes()))
    with pytest.raises(InputError, match="damaged"):
        load_finder(tmp_path / "model")


@pytest.mark.parametrize(
    ("file", "cause"), [("model.safetensors", "cannot load"), ("vocab.txt", "has no tok")]
)
def test_a_checkpoint_with_an_emptied_file_is_named(tmp_path, pairs_file, settings, file, cause):
    folder = shutil.copytree(settings.checkpoint, tmp_path / "checkpoint")
    (folder / file).write_bytes(b"")
    with pytest.raises(InputError, match=f"checkpoint: {cause}"):
        train_pairs(pairs_file, tmp_path / "model", Settings("bert-base-cased", checkpoint=str(folder)))


def test_asking_for_an_absent_gpu_is_an_error(pairs_file, settings, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    on_gpu = Settings("bert-base-cased", checkpoint=settings.checkpoint, device="cuda")
    with pytest.raises(AcrosenseError, match="no GPU"):
        evaluate_pairs(pairs_file, pairs_file, on_gpu)
