"""What a column's name says of it: that it numbers the rows, or holds codes and not quantities."""

import re

# These match a name's `words_of`.
INDEX_NAME = re.compile(
    r"#|unnamed 0|index|idx|row ?(names?|id|number|num)?|(.* )?(id|no|nr)|id .*"
)
CODE_NAME = re.compile(
    r".* (number|num|code)|(zip|post)? ?code|zip|serial|key|"
    r"(?!.*(acid|paid|fluid|liquid|lipid|solid|valid|grid|bid|oid))\w{4,}id|"
    r"(subject|participant|patient|student|customer|client|user|employee|person|item|order)"
)


def words_of(name: str) -> str:
    """Its words in lower case, parted by single spaces. ParcelId has two."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"#|[^\W_]+", parted.lower()))
