"""What the client raises, besides `ConnectionError`."""

from .shapes import Json


class RequestError(Exception):
    """The site answered with an `error`."""

    def __init__(self, answer: Json) -> None:
        super().__init__(f"{answer['code']}: {answer['message']}")
        self.code: str = answer["code"]
        #: English that a player can read.
        self.message: str = answer["message"]
        self.answer = answer


class AddressError(ValueError):
    """The address is malformed or is no Parlour site's, so trying again would not help."""
