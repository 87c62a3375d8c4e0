"""French elision before a name: "d'Ysolde" and "qu'Aldric", but "de Yann" and "de Hans"."""

import re
import unicodedata

# Spelling does not tell a mute h from an aspirated one. These are the starts of names and foes whose h is mute.
_MUTE_H = (  # noqa: SIM905 (a list would take a line for each)
    "habit hadrien hecate hector helen helia helo henri herac herbor hercul heretique hermin hermion hermite heroine "
    "herve hilaire hildeg hippo homm homon honor horace horr hortense hospital hote hubert huissier humain humbert hy"
).split()
# A y before a vowel is a consonant.
_VOWEL_SOUND = re.compile("|".join(("[aeiouœæø]", "y[^aeiouy]", *_MUTE_H)))
_ELIDABLE = re.compile(r"\b(d|qu|lorsqu|puisqu|jusqu)e $", re.IGNORECASE)


def elided(text: str, word: str) -> str:
    """The text as it is written before this word."""
    letters = unicodedata.normalize("NFD", word[:16].lower())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return _ELIDABLE.sub(r"\1'", text) if _VOWEL_SOUND.match(bare) else text
