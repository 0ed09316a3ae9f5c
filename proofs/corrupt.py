"""Ways to damage a certificate. Some leave it true; the checkers must agree either way."""

import json
from collections.abc import Callable
from random import Random
from typing import Any

Certificate = dict[str, Any]

EDGE_NUMBERS = [-(2**63) - 1, -(2**63), -(2**31) - 1, -2, -1, 0, 1, 2, 2**31 - 1, 2**31]
EDGE_NUMBERS += [2**32 - 1, 2**32, 2**32 + 1, 2**63 - 1, 2**63, 2**64 + 1]
WRONG_TYPES: list[Any] = [None, True, 1.0, 0.5, "1", "", "S", [], [[]], [1], [0, 0, 0], {}]
# Values for an unknown key, on both sides of the JSON grammar.
SNIPPETS = ["-0", "01", "1.", "1e", "1E+2", "-", "+1", "1e999", "nul", "NaN", "[1,]", "[,]", "[}"]
SNIPPETS += ['{"a"}', '{"a":}', "{1:2}", '{"a":1,}', '{"answer":1,"answer":2}', '"é]"', '"\\"["']
SNIPPETS += ['"\\x"', '"\\u12"', '"\\ud800"', '"\\ud83d\\ude00"', '"\t"', '"\udcff"', '1,"note":2']
SNIPPETS += ["[" * 5000 + "]" * 5000]


def slot(rng: Random, items: list[Any]) -> tuple[list[Any], int]:
    """A random place in a list, or in a matrix."""
    index = rng.randrange(len(items))
    return slot(rng, items[index]) if isinstance(items[index], list) else (items, index)


def nudge(rng: Random, number: int) -> int:
    return rng.choice([number - 1, number + 1, number + 2, -1, 0, rng.choice(EDGE_NUMBERS)])


def lists(c: Certificate) -> list[list[Any]]:
    return [c[key] for key in ("board", "route", "labels", "flood_times") if c.get(key)]


def answer(rng: Random, c: Certificate) -> None:
    c["answer"] = nudge(rng, c["answer"])


def entry(rng: Random, c: Certificate) -> None:
    items, index = slot(rng, rng.choice(lists(c)[1:]))
    items[index] = nudge(rng, items[index])


def board(rng: Random, c: Certificate) -> None:
    items, index = slot(rng, c["board"])
    if c["puzzle"] == "flood":
        items[index] = rng.choice([*"..XX**SDsxé", "", ".."])
    else:
        goal = len(c["labels"])
        items[index] = rng.choice([rng.randint(1, goal), goal, goal + 1, nudge(rng, 1)])


def resize(rng: Random, c: Certificate) -> None:
    items = rng.choice(lists(c))
    items, index = rng.choice([slot(rng, items), (items, rng.randrange(len(items)))])
    items[index : index + 1] = [items[index]] * rng.choice([0, 2])


def mistype(rng: Random, c: Certificate) -> None:
    if rng.random() < 0.5:
        c[rng.choice(list(c))] = rng.choice(WRONG_TYPES)
    else:
        items, index = slot(rng, rng.choice(lists(c)))
        items[index] = rng.choice(WRONG_TYPES)


def omit(rng: Random, c: Certificate) -> None:
    del c[rng.choice(list(c))]


def heading(rng: Random, c: Certificate) -> None:
    c.update(rng.choice([{"version": nudge(rng, 1)}, {"puzzle": "Flood"}, {"puzzle": "snakes"}]))


def rows_as_strings(rng: Random, c: Certificate) -> None:
    if c["puzzle"] == "flood":
        c["board"] = [rng.choice([row, "".join(row)]) for row in c["board"]]


DAMAGE = [answer, entry, entry, board, resize, mistype, omit, heading, rows_as_strings]


def respell(rng: Random, text: str, keys: list[str]) -> str:
    """Damage that only shows in the text."""
    at = rng.randrange(1, len(text))
    edits: list[Callable[[], str]] = [
        lambda: text[:at],
        lambda: text[:at] + rng.choice(' ,:"\\[]{}-0.e') + text[at + rng.randrange(2) :],
        lambda: f'{text[:-1]},"{rng.choice(keys)}":{rng.choice(["1", "null"])}}}',
        lambda: f'{{"note":{rng.choice(SNIPPETS)},{text[1:]}',
        lambda: text.replace('"answer"', '"\\u0061nswer"').replace('"S"', '"\\u0053"'),
        lambda: text.replace(",", rng.choice([",\n ", ",\r\n\n\t"]), 20) + "\n",
        lambda: rng.choice([f"[{text}]", text + "}", text + text]),
    ]
    return rng.choice(edits)()


def corrupt(rng: Random, text: str) -> str:
    """A certificate that differs from `text`."""
    original = json.loads(text)
    if original["puzzle"] == "flood":
        original["board"] = [list(row) for row in original["board"]]
    if rng.random() < 0.3:
        return respell(rng, text, list(original))
    damaged = plain = json.dumps(original, separators=(",", ":"))
    while damaged == plain:
        certificate = json.loads(plain)
        rng.choice(DAMAGE)(rng, certificate)
        damaged = json.dumps(certificate, separators=(",", ":"))
    return damaged
