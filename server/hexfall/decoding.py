"""Decodes a file's bytes as text and parses JSON, with refusals that name the cause."""

import json
import re
from collections import Counter
from typing import Any

import chardet
import msgspec

from hexfall_rules.engine.events import Refusal

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
_LAST_VALUE = re.compile(r"[\w.+\\-]{0,12}")
_COMMON_MISTAKES = (
    (("//", "/*", "#"), "Take out the comment"),
    (("```",), "Take out the Markdown fence"),
    (tuple("'“”"), "Use straight double quotes"),
)


def decode_text(data: bytes, if_binary: str = "This is not a text file.") -> str:
    """Decodes a file by its bytes, because re-saved files often declare the wrong encoding."""
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    if not found["encoding"]:
        raise Refusal(if_binary)
    try:
        text = data.decode(found["encoding"])
    except UnicodeDecodeError as error:
        if error.end == len(data):
            raise Refusal("The file is cut short: it ends in the middle of a letter.") from None
        raise Refusal(f"The file is damaged: byte {error.start + 1} is not text.") from None
    if not text or text.isspace():
        raise Refusal("The file is empty.")
    return text


def looks_like_json(text: str) -> bool:
    return bool(re.match(r"\s*(\{|\[|//|/\*|```)", text))


def parse_json(text: str, max_values: int) -> Any:
    # Count values and not bytes: an embedded picture is large but cheap, and each value is costly.
    if sum(map(text.count, ",[{")) > max_values:
        raise Refusal(f"The file holds more than {max_values // 10**6} million values.")
    try:
        document = json.loads(text, object_pairs_hook=_reject_duplicate_keys)
        msgspec.json.encode(document)  # JSON can escape a lone surrogate, which cannot be stored
    except UnicodeError:
        raise Refusal("The file spells half of a Unicode character.") from None
    except RecursionError:
        raise Refusal("The file's JSON is nested too deeply.") from None
    except json.JSONDecodeError as error:
        if _is_truncated(error):
            raise Refusal("The file is cut short: it ends in the middle of its JSON.") from None
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"This is not JSON. {_suggested_fix(error)} at {place}.") from None
    except ValueError:
        raise Refusal("The file has a number with too many digits.") from None
    return document


def _is_truncated(error: json.JSONDecodeError) -> bool:
    """Whether a JSON error is in the last value of a document that is never closed."""
    rest = error.doc[error.pos :].strip()
    is_last = error.msg.startswith("Unterminated") or _LAST_VALUE.fullmatch(rest)
    return bool(is_last and error.doc.lstrip().startswith("{") and error.msg != "Extra data")


def _suggested_fix(error: json.JSONDecodeError) -> str:
    text, at = error.doc, error.pos
    if text.startswith(("]", "}"), at) and text[:at].rstrip().endswith(","):
        return "Take out the trailing comma before the bracket"
    slips = (remedy for starts, remedy in _COMMON_MISTAKES if text.startswith(starts, at))
    return next(slips, error.msg.removesuffix(" at"))


def _reject_duplicate_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Refusal(f'The key "{key[:100]}" is given twice in one place.')
    return mapping
