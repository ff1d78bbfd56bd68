"""Documents as their sentences, by the library `sentencex`."""

from collections.abc import Iterable, Iterator

from pybridge.measure.readers.scan import Entry


def sentence_entries(entries: Iterable[Entry], language: str) -> Iterator[Entry]:
    from sentencex import segment

    part = 0
    for entry in entries:
        sentences = [text for piece in segment(language, entry.text or "") if (text := piece.strip())]
        for i, sentence in enumerate(sentences or [""]):
            part += 1
            yield entry._replace(part=part, extra=entry.extra or i > 0, text=sentence)
