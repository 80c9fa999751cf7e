"""The step from database format 3 and exported format 2: what is in sight is no longer stored."""

from hexfall.upgrades.rebuild import Json, Reuser, Step


class ToFormat4(Step):
    def __init__(self) -> None:
        self._reuser = Reuser()

    def survey(self, entry: Json) -> None:
        """No state depends on the entries."""

    def state(self, old: Json) -> Json:
        self._reuser.next_state()
        maps = self._reuser.each(old.get("maps", {}), self._with_fight_upgraded)
        return self._with_fight_upgraded(old) | {"maps": maps}

    def _with_fight_upgraded(self, holder: Json) -> Json:
        fight = holder["fight"]
        memories = self._reuser.each(fight.get("memories", {}), _memory)
        return holder | {"fight": fight | {"memories": memories}}

    def entry(self, old: Json, before: Json, after: Json) -> Json:
        if not (saved := old.get("saved")):
            return old
        if "shelved" in saved:
            return old | {"saved": {"shelved": self._with_fight_upgraded(saved["shelved"])}}
        return old | {"saved": self._with_fight_upgraded(saved)}

    def latest(self, new: Json) -> Json:
        return new


def _memory(old: Json) -> Json:
    return {key: value for key, value in old.items() if key != "in_sight"}
