"""Where each label sits in a network's outputs."""

from itertools import product

from ml.labels import EMOTIONS, FLAGS, INDICATORS, POLARITIES, SENTIMENTS

SENTIMENT = slice(0, len(SENTIMENTS))
EMOTION = slice(SENTIMENT.stop, SENTIMENT.stop + len(EMOTIONS))
FLAG = slice(EMOTION.stop, EMOTION.stop + len(FLAGS))
COMMENT_WIDTH = FLAG.stop

OPINIONS = tuple(product(INDICATORS, POLARITIES))

# Tag 0 is "outside a term"; the rest pair a place in a term with the term's polarity.
BEGIN, INSIDE, END, SINGLE = PLACES = range(4)
TERM_TAGS = 1 + len(PLACES) * len(POLARITIES)


def term_tag(place: int, polarity: str) -> int:
    return 1 + place * len(POLARITIES) + POLARITIES.index(polarity)
