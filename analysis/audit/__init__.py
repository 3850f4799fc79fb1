"""What the articles print, beside what we compute."""

from analysis.audit.claims import ARTICLES, VERDICTS, FindingsParameters, article, judge

__all__ = ["ARTICLES", "VERDICTS", "FindingsParameters", "article", "judge"]
