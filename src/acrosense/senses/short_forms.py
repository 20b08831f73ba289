"""The one spelling under which a short form and its plural are filed."""

import re

# After a lower-case letter, an s is a plural only behind these consonants and in a word with a capital:
# Tregs and mAbs, but not Ras, OxPhos, Polres or Koops.
_MIXED_CASE_PLURAL = re.compile(r"[A-Z][^\W_]*(?<!o(?=p))[bdfgklmpt]s$")


def singular(short: str) -> str:
    """The short form without a plural or possessive ending: SNPs and SNP's give SNP; Cas and AIDS stay."""
    if short[-1:] != "s" or len(short) < 3:
        return short
    stem = short[:-1]
    if stem[-1] in "'’":
        return stem[:-1] if len(stem) > 2 else short
    plural = stem[-1].isupper() or stem[-1].isdigit() or _MIXED_CASE_PLURAL.search(short[-32:])
    return stem if plural else short
