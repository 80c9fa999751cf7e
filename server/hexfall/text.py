"""A file's bytes as text, however it was saved."""

import json

from bs4.dammit import UnicodeDammit


def text_of(data: bytes) -> str:
    """The bytes decide, because re-saved files declare an encoding that they do not have."""
    likely = [json.detect_encoding(data), "windows-1252"]
    return UnicodeDammit(data, user_encodings=likely).unicode_markup or ""
