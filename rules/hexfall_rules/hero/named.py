"""The base of whatever on a sheet has an id and a name."""

from hexfall_rules.values import Id, Label, Value


class Named(Value, frozen=True):
    id: Id
    name: Label = ""

    @property
    def title(self) -> str:
        return self.name or self.id.replace("_", " ").capitalize()
