"""The text units, by the value of `Settings.unit`."""

from leiju.domain.settings import Settings
from leiju.interfaces.unit import TextUnit
from leiju.pipeline.units.clause import ClauseUnit
from leiju.pipeline.units.row import RowUnit

_UNITS = {unit.name: unit for unit in (RowUnit(), ClauseUnit())}


def get_text_unit(settings: Settings) -> TextUnit:
    """Return the unit that `settings` name."""
    return _UNITS[settings.unit]
