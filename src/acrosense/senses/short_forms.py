"""The one spelling under which a short form and its plural are filed."""


def singular(short: str) -> str:
    """The short form without a plural or possessive ending: SNPs and SNP's give SNP; Cas and AIDS stay."""
    if short[-1:] != "s" or len(short) < 3:
        return short
    stem = short[:-1]
    if stem[-1] in "'’":
        return stem[:-1] if len(stem) > 2 else short
    if stem[-1].isupper() or stem[-1].isdigit():
        return stem
    # Mixed case, as in mAbs and IgGs. A word with only its initial capital (Ras, Polres) is no plural.
    return stem if stem[-1].isalpha() and stem[-1] != "s" and stem[1:] != stem[1:].lower() else short
