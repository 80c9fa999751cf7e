"""A power's modifiers in words, for its write-up, its button, its aim card and the log."""

from hexfall_rules.hero.editions import Edition
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.powers.modifiers import MODIFIERS, ONE_HEX, AreaSize, OverTime

_WHOLE_NAMES: dict[tuple[str, object], str] = {
    ("end", "zero"): "0 END",
    ("end", "half"): "Half END",
    ("concentration", "zero"): "Concentration (0 DCV)",
    ("concentration", "half"): "Concentration (½ DCV)",
    ("focus", "accessible"): "Accessible Focus",
    ("focus", "inaccessible"): "Inaccessible Focus",
    ("charges", 1): "1 Charge",
    ("further_hexes", 1): "Any Area (1 more hex)",
    ("skill_points", 0): "at no penalty",
    ("area", "explosion"): "Explosion",
    ("area", ONE_HEX): "Area of Effect, one hex",
}
_PATTERNS = {
    "end": "×{} END",
    "activation": "Activation {}-",
    "charges": "{} Charges",
    "clips": "{} Clips",
    "skill_roll": "Requires a Roll ({})",
    "skill_points": "at −1 for each {} Active Points",
    "side_effect_text": "Side Effect ({})",
    "ocv_penalty": "−{} OCV",
    "dcv_penalty": "−{} DCV",
    "further_hexes": "Any Area ({} more hexes)",
    "focus_name": "part of {}",
    "stun_multiplier": "{:+} STUN Multiplier",
}
_SPANS = {
    "full_phase": "a full Phase",
    "segment": "1 Segment",
    "phase": "1 Phase",
    "turn": "1 Turn",
}


def modifiers_text(power: Power, edition: Edition) -> str:
    """Returns every modifier of a power, with or without a rule."""
    words = [modifier_name(key, amount, edition) for key, amount in power.modifiers.bought.items()]
    if judged := [each.name for each in power.modifiers.other]:
        words.append(f"{' and '.join(judged)} (the GM judges)")
    return ", ".join(words)


def modifier_name(key: str, amount: object, edition: Edition) -> str:
    """Returns a modifier with a rule, and how much of it was bought."""
    title = MODIFIERS[key].title
    if name := _WHOLE_NAMES.get((key, amount)):
        return name
    if key in _PATTERNS:
        return _PATTERNS[key].format(amount)
    match key, amount:
        case _, True:
            return title
        case _, AreaSize(size=size, shape=shape, explosion=fades):
            return f"{'Explosion' if fades else 'Area of Effect'}, {edition.length(size)} {shape}"
        case "area", str(shape):
            return f"Area of Effect, {shape}"
        case _, OverTime():
            return f"{title}, {amount}"
        case "range", int(length):
            return f"{title} {edition.length(length)}"
        case _, int(hexes) if MODIFIERS[key].in_hexes:
            return f"{title} {edition.distance(hexes)}"
        case "only", str(text):
            # One with a capital is a whole phrase, such as "Does not work under water".
            return text if text[0].isupper() else f"{title}: {text}"
        case "lasts", str(span):
            return f"{title} {_span(span)}"
        case "extra_time", str(span):
            return f"{title} ({_span(span)})"
        case "attack_cv" | "target_cv" | "side_effect_drains", str(value):
            return f"{title} {value.upper() if len(value) <= 4 else value.replace('_', ' ')}"
        case _, str(text):
            return f"{title} {text.replace('_', ' ')}"
    return f"{title} {amount}"


def _span(span: str) -> str:
    """
    >>> _span("turn"), _span("5_minutes"), _span("day")
    ('1 Turn', '5 minutes', '1 day')
    """
    return _SPANS.get(span) or (span.replace("_", " ") if span[0].isdigit() else f"1 {span}")


def condition_text(power: Power) -> str:
    """Returns the conditions on a power that only the GM can judge."""
    speech = "able to speak and be heard" if power.modifiers.incantations else ""
    return "; ".join(filter(None, (power.modifiers.only, speech)))
