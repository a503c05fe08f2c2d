"""A language as word processors need it named."""

from dataclasses import dataclass

from workbench.book.languages import rules


@dataclass(frozen=True, slots=True)
class Locale:
    language: str
    region: str
    script: str  # "western", "asian" or "complex"
    right_to_left: bool

    @property
    def tag(self) -> str:
        return f"{self.language}-{self.region}" if self.region else self.language


def locale_of(language: str) -> Locale:
    right_to_left = rules("pages", language)["direction"] == "rtl"
    return Locale(language, right_to_left=right_to_left, **rules("locales", language))
