"""Sentences about the articles' claims."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

from analysis.audit.claims import Article, Claim
from analysis.report.words import listing, number


def like(claim: Claim, value: Fraction | None) -> str:
    """A value in the form of the printed figure, with two more digits."""
    if value is None:
        return "–"
    is_percentage = "%" in claim.published
    if "/" in claim.published or (value.denominator == 1 and not is_percentage):
        return str(value)
    _, _, decimals = claim.published.rstrip("%…").partition(".")
    digits = len(decimals) + 2
    if is_percentage:
        return number(100 * value, digits, signed=claim.printed.is_change) + "%"
    return number(value, digits)


def introduction(name: str, article: Article) -> str:
    return (
        f"**[{article.title}]({article.url})**, {article.credit}. "
        f"Our values come from [`{name}`]({name}.ipynb). {article.note}"
    ).strip()


def explanations(claims: Iterable[Claim]) -> str:
    """A Markdown list of the slips and other readings that would explain these claims."""
    return "\n".join(_explanation(claim) for claim in claims if claim.slip or claim.reading)


def _explanation(claim: Claim) -> str:
    text = f"- **{claim.about}**: printed {claim.as_printed}; ours {like(claim, claim.computed)}."
    if slip := claim.slip:
        fits = "which matches" if slip.verdict == "reproduced" else "which does not match"
        text += f" {slip.text} gives {like(claim, slip.computed)}, {fits}."
    if reading := claim.reading:
        text += f" {reading.text}, it is {like(claim, reading.computed)}"
        if claim.reading_bears_out:
            text += ": **that reading bears out the article's direction**"
            text += "" if reading.verdict == "contradicted" else ", and nearly its size"
        text += "."
    return text


def summary(articles: Sequence[Article]) -> list[str]:
    """The short answer's paragraphs: what is contradicted, then how the rest fare."""
    claims = [claim for article in articles for claim in article.claims.values()]
    verdicts = Counter(claim.verdict for claim in claims)
    rest = (
        f"{verdicts['reproduced']} are reproduced, {verdicts['rounding']} are off only in the "
        f"last digit and {verdicts['unverifiable']} cannot be checked."
    )
    if not verdicts["contradicted"]:
        return [f"**None of the {len(claims)} claims is contradicted**: {rest}"]
    doubted = listing(f"*{article.title}*" for article in articles if _contradicted(article))
    wrong = [claim for article in articles for claim in _contradicted(article)]
    figures = listing(f"{claim.as_printed} (ours {like(claim, claim.computed)})" for claim in wrong)
    verb = "is" if len(wrong) == 1 else "are"
    opening = (
        f"**{len(wrong)} of {len(claims)} claims {verb} contradicted**, in {doubted}: {figures}."
    )
    if rescued := sum(claim.reading_bears_out for claim in wrong):
        opening += f" Another reading of the question bears out the direction of {rescued} of them."
    return [opening, f"Of the rest, {rest}"]


def _contradicted(article: Article) -> list[Claim]:
    return [claim for claim in article.claims.values() if claim.verdict == "contradicted"]
