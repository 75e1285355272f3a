"""The punctuation that ends a sentence, in any script."""

CLOSERS = "\"'”’»)]“«」』）"
FULL_WIDTH_STOPS = "。？！"
"""No space follows these."""
STOPS = f".?!{FULL_WIDTH_STOPS}؟۔।॥։።፧။។\u037e"
LONGEST_QUOTE = 300
"""A quotation up to this many characters stays in one piece."""


def is_stopped(text: str) -> bool:
    """Whether the text ends with the punctuation of a sentence."""
    return text.removesuffix(" »").rstrip(CLOSERS).endswith(tuple(STOPS))
