import random

from papershelf.core.memory import Spool


def test_texts_come_back_in_any_order_while_more_are_put():
    chance, spool, kept = random.Random(1), Spool(), []
    for number in range(400):
        text = f"{number} “论文” " * chance.choice([0, 1, 3_000])
        kept.append((spool.put(text), text))
        span, text = chance.choice(kept)
        assert spool.get(span) == text
    assert [spool.get(span) for span, _ in kept] == [text for _, text in kept]
