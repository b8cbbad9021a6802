"""Every paper and person in these tests is invented."""


def papers(*rows):
    """Each row is a title, an abstract, and maybe more fields."""
    return [
        {"title": title, "abstract": abstract, "authors": ["Ines Tarn"]} | dict(*more)
        for title, abstract, *more in rows
    ]


def listed(answer):
    return [hit["heading"] for hit in answer["results"]]


def counted(answer):
    return set(listed(answer)[: answer["counted"]])
