"""The base of a lab that has validation and learning curves."""

from dataclasses import replace
from functools import partial
from typing import Any

from explorer.core.draw_context import DrawContext
from explorer.core.report import Report
from explorer.core.settings import Choice
from explorer.labs.base import Lab, share_time
from explorer.labs.common.names import Panels
from explorer.labs.fit import FitT, NoModel
from explorer.labs.validation.readouts import (
    refine_score,
    shows_cross_validation,
    validation_readouts,
)
from explorer.labs.validation.values import sweepable_settings


def _settings_that_apply(lab: Lab[Any]) -> list[str]:
    return [name for name, setting in sweepable_settings(type(lab)).items() if setting.when(lab)]


class ValidatedLab(Lab[FitT]):
    """A subclass lists `CURVE_PANELS` among its panels, and needs nothing else."""

    def __init_subclass__(cls) -> None:
        """Each lab gets a `curve_over` setting that lists its own numbers."""
        super().__init_subclass__()
        options = {name: setting.label for name, setting in sweepable_settings(cls).items()}
        if not options:
            return
        choice = Choice(
            "Curve over",
            next(iter(options)),
            "The setting along the validation curve. If it does not apply, the first that does.",
            options=options,
            offered=_settings_that_apply,
            when=lambda lab: bool(_settings_that_apply(lab)),
            needs=(Panels.VALIDATION,),
        )
        choice.__set_name__(cls, "curve_over")
        setattr(cls, choice.name, choice)

    @property
    def curve_setting(self) -> str | None:
        """The name of the setting along the validation curve, if any applies."""
        names = _settings_that_apply(self)
        chosen = self.chosen.get("curve_over")
        return chosen if chosen in names else next(iter(names), None)

    def refine(self, fit: FitT, context: DrawContext, seconds: float) -> bool:
        jobs = [partial(super().refine, fit, context)]
        if shows_cross_validation(context):
            jobs.insert(0, partial(refine_score, fit))  # first, since it has the fewest fits
        return share_time(jobs, seconds)

    def draw(self, fit: FitT | NoModel, context: DrawContext) -> Report:
        report = super().draw(fit, context)
        if not (report.readouts and shows_cross_validation(context)):
            return report
        # A closed curve may have finished earlier, but a saved scene would not open with it.
        curve_setting = self.curve_setting if Panels.VALIDATION in context else None
        readouts = (*report.readouts, *validation_readouts(fit, curve_setting))
        return replace(report, readouts=readouts)
