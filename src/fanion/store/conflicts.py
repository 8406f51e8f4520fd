"""The refusal to overwrite what was saved after a form was opened."""

from fanion.engine import Refusal, say


class ChangedMeanwhile(Refusal):
    """Both this form and someone else have changed the same thing."""

    @classmethod
    def to(cls, saved: str) -> "ChangedMeanwhile":
        if not saved:
            return cls(say("This was emptied while your form was open. Save again to put yours in its place."))
        return cls(say("“{value}” was saved while your form was open. Save again to replace it.", value=saved))
