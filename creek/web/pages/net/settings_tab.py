"""The Settings tab: the knowledge base's own settings, and its relation types."""

from collections import Counter
from functools import partial
from typing import Any

from nicegui import ui

from creek.cases.model.narratives import NO_ENCODER, encoder_of, offered_encoder
from creek.cases.model.settings import Level
from creek.core.wording import counted
from creek.semnet.model import BUILT_IN, RelationType
from creek.web.pages.net import forms
from creek.web.pages.net.fields import (
    Fields,
    altered,
    control,
    controls,
    something,
)
from creek.web.pages.net.page_state import PageState
from creek.web.widgets.basics import box, button, heading, text
from creek.web.widgets.unfolding import unfolding

_LEVELS: dict[Level, str] = {
    "low": "low: the network alone ranks the cases",
    "activate": "activate: the network picks 100 cases, and the net ranks those",
    "medium": "medium: findings, net and network together rank every case",
    "high": "high: the network's arrows join the net, which alone ranks the cases",
}


class SettingsTab:
    """The Settings tab."""

    def __init__(self, desk: PageState) -> None:
        self._desk, self._panels = desk, box("stack")

    async def draw(self) -> None:
        """Draw the knowledge base's settings, and then its kinds of link, the most used first."""
        desk, snapshot = self._desk, self._desk.snapshot
        may_edit, net = desk.visit.may("edit"), snapshot.net
        uses = Counter(relation for _, relation, _ in net.relations)
        has_model = bool(await desk.visit.run(lambda: encoder_of(snapshot)))
        with self._panels.clear():
            with box("panel stack"):
                with heading(snapshot.name, snapshot.settings.description):
                    if may_edit:
                        button("Change", partial(_change_base, desk))
                text("p", f"Integration level {_LEVELS[snapshot.settings.level]}.")
            if snapshot.schema.texts:
                _narratives(desk, has_model)
            with box("panel stack"):
                with heading("Kinds of link", "A link that states no strength has the usual one."):
                    if may_edit:
                        button("Add a kind of link", partial(_add_kind, desk))
                kinds = sorted(net.types.values(), key=lambda kind: -uses[kind.name])
                unfolding(kinds, lambda kind: _kind(desk, kind, uses[kind.name]), "net-rows")


def _narratives(desk: PageState, has_model: bool) -> None:
    """Draw the encoder. A page offers only the server's own, and never names a model or folder."""
    own, offered = desk.snapshot.settings.encoder, offered_encoder()
    meaning = f"and by meaning through {own}" if own else "but not by meaning"
    about = f"They are matched by words and letters, {meaning}."
    if own and not has_model:
        about = f"They are not matched by meaning, since the server lacks {own}."
    with box("panel stack"), heading("Narratives", about):
        if not desk.visit.may("edit"):
            return
        if own in ("", offered) and not has_model:
            button("Match by meaning", partial(_encode, desk, offered))
        if own:
            button("Match by words alone", partial(_encode, desk, NO_ENCODER), "quiet")


async def _encode(desk: PageState, model: str) -> None:
    dialog = desk.dialog("Match by words alone" if model == NO_ENCODER else "Match by meaning")
    if model != NO_ENCODER:
        with dialog.fields:
            text("p", f"The server fetches {model} if it lacks it. No text leaves the server.")
    await desk.change(dialog, partial(desk.visit.kb.encode, model))


def _kind(desk: PageState, kind: RelationType, links: int) -> None:
    with box("grow"):
        text("span", kind.name, "strong")
        if kind.inverse != kind.name:
            text("span", f" · backwards, {kind.inverse}", "muted")
        about = f"Family {kind.family}, usual strength {kind.strength:g}", kind.description
        text("p", " · ".join(filter(None, about)), "muted small")
    if desk.visit.may("edit"):
        edits = {}
        if all(kind.name != fixed.name for fixed in BUILT_IN):
            edits["Remove"] = partial(forms.remove, desk, kind.name, relation_type=True)
            edits["Rename"] = partial(forms.rename, desk, kind.name, relation_type=True)
        edits["Change"] = partial(_change_kind, desk, kind)
        for verb, edit in edits.items():
            button(verb, edit, "quiet").props["aria-label"] = f"{verb} {kind.name}"
    text("span", counted(links, "link"), "net-count")


async def _change_base(desk: PageState) -> None:
    was, dialog = desk.snapshot.settings, desk.dialog(f"Settings of {desk.snapshot.name}")
    with dialog.fields:
        fields: Fields = {
            "description": ui.textarea("Description", value=was.description).props("rows=2"),
            "level": control("level", was.level, _LEVELS),
        }
    await desk.change(
        dialog, lambda **options: desk.edit.set(**something(altered(fields, dict(was))), **options)
    )


async def _add_kind(desk: PageState) -> None:
    dialog = desk.dialog("Add a kind of link")
    with dialog.fields:
        with box("change-row"):
            name = ui.input("Name", placeholder="masks")
            inverse = ui.input("Read backwards (optional)", placeholder="masked-by")
        fields = _kind_fields(RelationType(name="new", inverse="new"))

    def make(**options: Any) -> Any:
        given = {key: field.value for key, field in fields.items()}
        return desk.edit.add_relation_type(
            name.value, inverse=inverse.value or None, **given, **options
        )

    await desk.change(dialog, make)


async def _change_kind(desk: PageState, kind: RelationType) -> None:
    dialog = desk.dialog(f"Settings of {kind.name}")
    with dialog.fields:
        text("p", "The links of this kind keep the strengths that they have.", "muted")
        fields = _kind_fields(kind)

    def make(**options: Any) -> Any:
        changes = something(altered(fields, dict(kind)))
        return desk.edit.set(kind.name, relation_type=True, **changes, **options)

    await desk.change(dialog, make)


def _kind_fields(kind: RelationType) -> Fields:
    with box("change-row"):
        fields = controls(dict(kind), "family", "strength")
    return fields | {"description": ui.input("Description (optional)", value=kind.description)}
