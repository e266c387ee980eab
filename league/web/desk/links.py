"""Make, show, renew and revoke private links."""

from flask import Blueprint, request
from markupsafe import Markup
from werkzeug import Response
from wtforms import RadioField, SelectField, StringField

from league.actions.friends import host, invites
from league.actions.friends.invites import HolderRequest, NewLink
from league.actions.friends.owners import owners_by_team
from league.errors import OptionError
from league.text import join_all
from league.web import current
from league.web.app_state import app_state
from league.web.desk.attempts import form_for
from league.web.forms.base import Form
from league.web.forms.fields import choices
from league.web.memory.flash import NEW_LINK_MINUTES
from league.web.responses import messages_of, page, redirect_to
from league.web.share_config import join_path
from league.web.urls import url

blueprint = Blueprint("links", __name__)


class InviteForm(Form):
    who = StringField("Their name", description="The log shows it beside everything that they do.")
    role = RadioField(
        "Their role",
        choices=choices({"owner": "A team's owner", "watcher": "A watcher", "commissioner": "A commissioner"}),
        default="owner",
    )
    team = SelectField("Their team", validate_choice=False)

    def request(self) -> invites.InviteRequest:
        team = (self.team.data or None) if self.role.data != "watcher" else None
        if self.role.data == "owner" and not team:
            raise OptionError("Choose the team whose games they play.", field="team")
        return invites.InviteRequest(
            competition=current.name(), who=self.who.data or "", role=self.role.data, team=team
        )


class HostForm(Form):
    host_name = StringField("Your name", description="Your friends see it in the log and in live games.")


@blueprint.route("/links", methods=["GET", "POST"])
def links() -> str | Response:
    access, form, button = current.access(), form_for("invite", InviteForm), request.form.get("do")
    holder = HolderRequest(competition=current.name(), who=request.form.get("who", ""))
    if button == "renew":
        return _show_new_link(invites.renew(access, holder))
    if button == "revoke":
        return redirect_to(url().to(".links"), *messages_of(invites.revoke(access, holder)))
    if button == "invite" and form.validate_on_submit():
        with form.catch_refusals():
            return _show_new_link(invites.invite(access, form.request()))
    host_form = form_for("name", HostForm, host_name=host.host_name(access))
    if button == "name":
        with host_form.catch_refusals():
            return redirect_to(
                url().to(".links"), *messages_of(host.choose_host_name(access, host_form.host_name.data or ""))
            )
    holders, name = invites.holders(access, current.name()), current.situation().competition.name
    new = {one.who: link for one in holders if (link := app_state().flash.find_link(current.browser_id(), name, one))}
    shown = new.get(request.args.get("for", ""))
    address = shown and _full_address(shown)
    form.team.choices = choices(_team_choices())
    return page(
        "web/desk/links.html",
        "desk",
        form=form,
        host=host.host_in(access, current.name()),
        host_form=host_form,
        holders=holders,
        new=new,
        shown=shown,
        address=address,
        code=_qr_code(address) if address and address.startswith("http") else None,
        minutes=NEW_LINK_MINUTES,
        is_shared=app_state().share_config is not None,
    )


def _show_new_link(link: NewLink) -> Response:
    app_state().flash.add_link(current.browser_id(), current.situation().competition.name, link)
    other_notices = link.notices[1:]  # the page itself says what the first one does
    return redirect_to(url().to(".links", **{"for": link.holder.who}), *messages_of(other_notices))


def _full_address(link: NewLink) -> str:
    share_config = app_state().share_config
    return (share_config.address if share_config else link.address or "") + join_path(link.key)


def _team_choices() -> dict[str, str]:
    """Return the choices for a link's team. Teams that have no owner come first."""
    owners = owners_by_team(current.access(), current.name())
    teams = (one for one in current.snapshot().entrants if not one.withdrawn)
    return {"": "No team"} | {
        one.code: f"{one.name} (with {join_all(list(owners[one.id]))})" if one.id in owners else one.name
        for one in sorted(teams, key=lambda one: (one.id in owners, one.name))
    }


def _qr_code(address: str) -> Markup:
    import segno

    return Markup(segno.make_qr(address, error="m").svg_inline(omitsize=True, dark="#000", light="#fff", border=4))
