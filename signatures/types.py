"""What the steps exchange. The types are flat, because small models fail on deep nesting."""

from typing import Literal

from pydantic import BaseModel, Field


class Claim(BaseModel):
    quote: str = Field(description="One unbroken stretch of the text, word for word.")
    sentence: str = Field(
        default="", description="The quote with its pronouns and gaps filled in, or empty if it has none."
    )


class Entity(BaseModel):
    phrase: str
    kind: Literal["individual", "class"]


class Relation(BaseModel):
    left: str
    relation: Literal["same", "subset"]
    right: str


class Symbol(BaseModel):
    symbol: str = Field(description="With a variable for each argument: Feeds(x, y), ownerOf(x), maria, Snows.")
    gloss: str = Field(description="Plain English that uses each variable: x feeds y, the owner of x, Maria.")
    words: list[str] = Field(default=[], description="Other words of the sentences that it stands for.")


class Review(BaseModel):
    difference: str = Field(default="", description="How the reading differs from the sentence, or empty.")
    reading_says: Literal["same", "more", "less", "other"]
