"""Private links: inviting somebody, passing the link on, and taking it back."""

from flask import Blueprint, request
from markupsafe import Markup
from werkzeug import Response
from wtforms import RadioField, SelectField, StringField

from league.actions.friends import host, invites
from league.actions.friends.invites import HolderRequest, NewLink
from league.actions.friends.owners import owners_by_team
from league.errors import OptionError
from league.text import listed
from league.web import current
from league.web.app_state import app_state
from league.web.desk.attempts import form_for
from league.web.forms.base import Form
from league.web.forms.fields import choices
from league.web.memory.flash import NEW_LINK_MINUTES
from league.web.responses import go, messages_of, page
from league.web.share_config import join_path
from league.web.urls import url

blueprint = Blueprint("links", __name__)


class InviteForm(Form):
    who = StringField("Their name", description="The log shows it beside all that they do.")
    role = RadioField(
        "They come as",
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
    host_name = StringField("Your name", description="Your friends see it in the log and at the table.")


@blueprint.route("/links", methods=["GET", "POST"])
def links() -> str | Response:
    access, form, deed = current.access(), form_for("invite", InviteForm), request.form.get("do")
    holder = HolderRequest(competition=current.name(), who=request.form.get("who", ""))
    if deed == "renew":
        return _show_new(invites.renew(access, holder))
    if deed == "revoke":
        return go(url().to(".links"), *messages_of(invites.revoke(access, holder)))
    if deed == "invite" and form.validate_on_submit():
        with form.refusals():
            return _show_new(invites.invite(access, form.request()))
    host_form = form_for("name", HostForm, host_name=host.host_name(access))
    if deed == "name":
        with host_form.refusals():
            return go(url().to(".links"), *messages_of(host.choose_host_name(access, host_form.host_name.data or "")))
    holders, name = invites.holders(access, current.name()), current.situation().competition.name
    new = {one.who: link for one in holders if (link := app_state().flash.find_link(current.browser(), name, one))}
    shown = new.get(request.args.get("for", ""))
    address = shown and _whole(shown)
    form.team.choices = choices(_teams())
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
        is_shared=app_state().door is not None,
    )


def _show_new(link: NewLink) -> Response:
    app_state().flash.add_link(current.browser(), current.situation().competition.name, link)
    return go(
        url().to(".links", **{"for": link.holder.who}), *messages_of(link.notices[1:])
    )  # the page tells the first


def _whole(link: NewLink) -> str:
    door = app_state().door
    return (door.address if door else link.address or "") + join_path(link.key)


def _teams() -> dict[str, str]:
    """Those with no owner yet come first."""
    owners = owners_by_team(current.access(), current.name())
    teams = (one for one in current.edition().entrants if not one.withdrawn)
    return {"": "No team"} | {
        one.code: f"{one.name} (with {listed(list(owners[one.id]))})" if one.id in owners else one.name
        for one in sorted(teams, key=lambda one: (one.id in owners, one.name))
    }


def _qr_code(address: str) -> Markup:
    import segno

    return Markup(segno.make_qr(address, error="m").svg_inline(omitsize=True, dark="#000", light="#fff", border=4))
