"""Medical English: words that mean the same, and words that name a kind of another."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from lncgraph.ingest.keys import FILLERS, disease_words, join_words

# A line a site: its noun, then other words for it. Words are as `disease_words` leaves them.
_SITES = """
    adrenal
    anus anal
    aorta aortic
    biliary
    bladder
    bone osseous
    brain
    breast
    bronchus bronchial
    cerebellum cerebellar
    cervix cervical
    choroid choroidal
    colon colonic
    colorectal colorectum
    conjunctiva conjunctival
    cornea corneal
    duodenum duodenal
    ear
    endometrium endometrial
    esophagus esophageal
    eye ocular
    gallbladder
    gingiva gingival
    heart cardiac
    hypopharynx hypopharyngeal
    intestine intestinal bowel
    kidney renal
    larynx laryngeal
    liver hepatic
    lung pulmonary
    mediastinum mediastinal
    mouth oral
    muscle muscular
    nasopharynx nasopharyngeal
    nose nasal
    oropharynx oropharyngeal
    ovary ovarian
    pancrea pancreatic
    parathyroid
    penis penile
    peritoneum peritoneal
    pharynx pharyngeal
    pituitary
    placenta placental
    pleura pleural
    prostate prostatic
    rectum rectal
    retina retinal
    retroperitoneum retroperitoneal
    salivary
    skin cutaneous
    spleen splenic
    stomach gastric
    testis testicular
    thymus thymic
    thyroid
    tongue
    ureter ureteral
    urethra urethral
    uterus uterine
    uvea uveal
    vagina vaginal
    vascular
    vulva vulvar
"""
_SITE_WORDS = {word: line.split()[0] for line in _SITES.splitlines() for word in line.split()}
SITE_WORDS = tuple(_SITE_WORDS)
SITES = frozenset(_SITE_WORDS.values())
_SAME_WORD = {
    **_SITE_WORDS,
    "tumor": "neoplasm",
    "disorder": "disease",
    "pediatric": "childhood",
    "viral": "virus",
    "depression": "depressive",
    "nonfunctional": "nonfunctioning",
    "functionless": "nonfunctioning",
}
_SAME_PHRASE = {
    "malignant neoplasm": "cancer",
    "squamous cell cancer": "squamous cell carcinoma",
    "squamous cancer": "squamous cell carcinoma",
    "squamous carcinoma": "squamous cell carcinoma",
    "urothelial cancer": "transitional cell carcinoma",
    "urothelial carcinoma": "transitional cell carcinoma",
    "urothelial cell": "transitional cell",
    "urinary bladder": "bladder",
    "uterus cervix": "cervix",
    "thyroid gland": "thyroid",
    "salivary gland": "salivary",
    "pituitary gland": "pituitary",
    "mouth cavity": "mouth",
    "head and neck": "head_neck",
    "papilloma virus": "papillomavirus",
    "human immunodeficiency virus": "hiv",
    "triple receptornegative": "triplenegative",
}
_PHRASES = re.compile(rf"\b(?:{'|'.join(_SAME_PHRASE)})\b")
# Pairs of words that lose their sense when parted: "small cell", "type 2", "Parkinson-like".
_BOUND = re.compile(
    r" (?=(?:cell|like|related|associated|induced|mediated|resistant|dependent|free)\b)"
    r"|(?<=\btype) (?=\w{1,2}\b)|(?<=\bmuscle) (?=invasive)|(?<=\bbone) (?=invasive|marrow)"
    r"|(?<=\banti) |(?<=\bpseudo) |(?<=\bpre) |(?<=\bpost) |(?<=\bnot) "
)

_KINDS = {
    "adenocarcinoma": "carcinoma",
    "cystadenocarcinoma": "adenocarcinoma",
    "carcinoma": "cancer",
    "cancer": "neoplasm",
    "adenoma": "neoplasm",
}
_CLAUSES = frozenset({"with", "without", "due", "in", "after", "from", "to", "by"})
_CONJUNCTIONS = frozenset({"and", "or"})
_MOST_WORDS = 9


@lru_cache(maxsize=1 << 16)
def reword(text: str) -> tuple[str, ...]:
    """Give the words of a name in speaking order, with one wording for each idea.

    >>> reword("Squamous Cancer, Gastric")
    ('stomach', 'squamous_cell', 'carcinoma')
    """
    phrase = " ".join([_SAME_WORD.get(word, word) for word in disease_words(text)])
    return tuple(_BOUND.sub("_", _PHRASES.sub(lambda found: _SAME_PHRASE[found[0]], phrase)).split())


def wording_key(text: str) -> str:
    """Give the normal form that rewordings of one name share."""
    return join_words(list(reword(text)))


def main_clause(words: tuple[str, ...]) -> tuple[str, ...]:
    """Cut off what follows "with", "due to" and the like, and put the head noun last.

    >>> main_clause(reword("adenoma of the colon with dysplasia"))
    ('colon', 'adenoma')
    """
    end = next(
        (i for i, word in enumerate(words) if word in _CLAUSES and words[i : i + 2] != ("in", "situ")), None
    )
    words = words[:end]
    if "of" in words:
        words = words[words.index("of") :] + words[: words.index("of")]
    while (
        len(words) > 1 and (words[-1].startswith("type_") or words[-1].isdigit()) and not words[0].isdigit()
    ):
        if all(word.startswith("type_") for word in words):
            break
        words = words[-1:] + words[:-1]
    return words


def alternatives(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Spell out "A or B cancer" as "A cancer" and "B cancer"; give any other name alone."""
    at = next((i for i, word in enumerate(words[1:-1], 1) if word in _CONJUNCTIONS), None)
    if at is None:
        return [words]
    return [words[:at] + words[at + 2 :], words[: at - 1] + words[at + 1 :]]


def broader_heads(head: str) -> list[str]:
    """List `head` and the nouns that it is a kind of, nearest first."""
    heads = [head]
    while heads[-1] in _KINDS:
        heads.append(_KINDS[heads[-1]])
    return heads


def shortenings(words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Yield each choice among the modifiers before the head noun, longest first."""
    modifiers = [word for word in words[:-1] if word not in FILLERS][-_MOST_WORDS:]
    for size in range(len(modifiers), -1, -1):
        yield from combinations(modifiers, size)
