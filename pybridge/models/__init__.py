"""The models that a claim can be about. Each is a folder: a signature, definitions and wording."""

from pybridge.errors import BadInput
from pybridge.models.corpus import CORPUS
from pybridge.models.model import Model
from pybridge.models.prompted import PROMPTED
from pybridge.models.sampled import SAMPLED

#: A claim is about the first of these that has all its names.
MODELS: tuple[Model, ...] = (CORPUS, PROMPTED, SAMPLED)


def model_named(name: str) -> Model:
    for model in MODELS:
        if model.name == name:
            return model
    raise BadInput(f"this release has no model named {name[:40]!r}")
