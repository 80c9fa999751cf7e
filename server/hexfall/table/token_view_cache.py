"""Keeps the views of tokens between joins, since building them is most of joining a crowd."""

from collections.abc import Callable, Hashable

from hexfall_rules.engine.fight import Token
from hexfall_rules.engine.views import TokenView


class TokenViewCache:
    """As in an update, a token's view is made again only if the token or the rules have changed."""

    def __init__(self) -> None:
        self._options: object = None
        self._views: dict[tuple[str, Hashable], tuple[Token, TokenView]] = {}

    def keep_only(self, tokens: dict[str, Token], options: object) -> None:
        """Forgets every view but those of these very tokens, under these house rules."""
        views = self._views.items() if options is self._options else ()
        self._views = {key: each for key, each in views if tokens.get(key[0]) is each[0]}
        self._options = options

    def get(self, token: Token, rights: Hashable, make: Callable[[Token], TokenView]) -> TokenView:
        """`rights` is whatever else decides the view, such as whether the sheet is known."""
        if (key := (token.id, rights)) not in self._views:
            self._views[key] = token, make(token)
        return self._views[key][1]
