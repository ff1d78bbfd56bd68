import json
import shutil

import numpy as np
import pytest

from pybridge.errors import BadInput, InnovationError
from pybridge.measure import Setting, extras, measure
from pybridge.measure.encoder import Encoder, load_encoder
from pybridge.measure.semantic import nearest


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("INNOVATION_CACHE", str(tmp_path / "cache"))


def test_batches_give_the_nearest_cosine_and_are_embedded_once():
    embedded = []

    def encode(angles):
        embedded.extend(angles)
        radians = np.radians([float(angle) for angle in angles])
        return 3 * np.stack([np.cos(radians), np.sin(radians)], axis=1)

    encoder = Encoder("angles", "angles", encode, lambda texts: [True] * len(texts))
    for _ in range(2):
        cosines, closest = nearest(encoder, [["10", "80"], ["180"]], [["0"], ["60", "120"]], 6)
        assert cosines == pytest.approx(np.cos(np.radians([10, 20, 60])))
        assert closest == ["0", "60", "120"]
    assert len(embedded) == 6


def test_a_paraphrase_is_novel_but_not_semantically(model_folder, write):
    corpus = write("corpus.txt", "the food was great\nmy phone broke\n")
    generations = write("generations.txt", "The food was great.\nmy phone broke\n" + "cats chase mice\n" * 2)
    result = measure(corpus, generations, semantic=model_folder)
    assert (result.innovation.count, result.semantic.count) == (3, 2)
    bounded = measure(corpus, generations, semantic=model_folder, setting=Setting(1e9, 3))
    assert "at least 20 statements are far from the corpus, then g(H) >= 0.03379" in str(bounded)
    assert measure(corpus, corpus, semantic=model_folder).semantic.count == 0


def test_a_folder_sets_its_own_pooling(model_folder, tmp_path, write):
    shutil.copytree(model_folder, tmp_path, dirs_exist_ok=True)
    write(
        "1_Pooling/config.json",
        json.dumps({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}),
    )
    first, mean = load_encoder(str(tmp_path)), load_encoder(model_folder)
    assert "first token" in first.description
    assert first.fingerprint != mean.fingerprint
    assert not np.allclose(first.encode(["a b"]), mean.encode(["a b"]), atol=0.01)
    assert mean.encode(["word " * 2000]).shape == (1, 384)


def test_an_unusable_folder_is_refused(tmp_path, write, monkeypatch):
    pytest.importorskip("onnxruntime")
    with pytest.raises(BadInput, match="holds no model"):
        load_encoder(str(tmp_path))
    write("config.json", "{}")
    monkeypatch.setitem(extras.MODULES, "torch", ["an_absent_module"])
    with pytest.raises(InnovationError, match=r'pip install "\.\[torch\]"'):
        load_encoder(str(tmp_path))
    write("model.onnx", "damaged")
    write("tokenizer.json", "{}")
    with pytest.raises(BadInput, match="cannot be run"):
        load_encoder(str(tmp_path))


def test_the_papers_semantic_count(model_folder, shared):
    folder = shared / "data" / "reviews"
    assert (
        measure(folder / "corpus.txt", folder / "generations" / "n7.txt", semantic=True).semantic.count == 93
    )


def test_a_text_that_the_model_cuts_or_cannot_read_is_not_similar(model_folder, samples):
    cases = [("long_c.txt", "long_g.txt", 1), ("zh_c.txt", "zh_g.txt", 2)]
    cases += [
        (["кошка любит рыбу и молоко"], ["кошка любит рыбу и молоко!"], 1),
        (["it is 🙂"], ["it is 😡"], 1),
    ]
    for corpus, generations, count in cases:
        semantic = measure(corpus, generations, semantic=model_folder).semantic
        assert (semantic.count, semantic.unreadable, semantic.unreadable_in_corpus) == (count, count, 1)


def test_the_papers_model_takes_256_tokens(model_folder):
    assert load_encoder(model_folder).can_read(["word " * 254, "word " * 255]) == [True, False]


def test_a_models_default_prompt_is_used(model_folder, tmp_path, write):
    shutil.copytree(model_folder, tmp_path, dirs_exist_ok=True)
    write("config_sentence_transformers.json", '{"prompts": {"q": "query: "}, "default_prompt_name": "q"}')
    prompted, plain = load_encoder(str(tmp_path)), load_encoder(model_folder)
    assert np.allclose(prompted.encode(["a b"]), plain.encode(["query: a b"]))


def test_rows_name_the_nearest_statement(model_folder, tmp_path):
    generations = ["The food was great.", "my phone broke", "猫喜欢吃鱼"]
    measure(
        ["the food was great", "my phone broke"],
        generations,
        semantic=model_folder,
        rows=tmp_path / "r.jsonl",
    )
    rows = list(map(json.loads, (tmp_path / "r.jsonl").read_text().splitlines()))
    assert [row["nearest"] for row in rows] == ["the food was great", "my phone broke", None]
    assert (0.95 < rows[0]["cosine"] < 1, rows[1]["cosine"], rows[2]["cosine"]) == (True, 1, None)


@pytest.mark.parametrize(("far_facts", "status"), [(0, "informative"), (30, "withdrawn")])
def test_the_distance_bound_is_tested_on_the_far_statements_alone(model_folder, far_facts, status):
    corpus = ["The town of Bree lies on the great east road.", *["Dale is a town below the mountain."] * 2]
    near, far = corpus[0][:-1], [f"Zed number {i} sells purple submarines." for i in range(90)]
    options = {"facts": [*corpus, near, *far[:far_facts]], "setting": Setting(1e12, 1000)}
    result = measure(corpus, [near] * 10 + far, semantic=model_folder, **options)
    statuses = {bound.id: bound.status for bound in result.bounds}
    assert (statuses["distance"], statuses["4.1"]) == (status, "withdrawn")
    assert f"{far_facts} of 90 far generations are true" in str(result)
