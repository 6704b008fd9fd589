"""Words with which a writer takes back what came before."""

import re

RETRACTS = (
    r"no[,.]? wait|(?:scratch|strike|make) that|I mean[t]?|correction|or rather"
    r"|I take (?:that|it) back|I was wrong|my mistake|I miscounted|oops"
    r"|(?:no, )?that(?:'s| is) (?:wrong|not right)"
)

# They open a clause. "Make that circle red" takes nothing back, and nor does an opening "sorry".
_IN_SENTENCE = re.compile(
    rf"(?:^|[,:(\u2013\u2014-] ?)(?!make that (?!\w+\W*$|an? |two|three|four|five|\d))"
    rf"(?:{RETRACTS})\b|, sorry,",
    re.IGNORECASE,
)


def retraction_in(sentence: str) -> int | None:
    """Where it begins, if there is one."""
    found = _IN_SENTENCE.search(sentence)
    return found.start() if found else None
