"""Define the commands that start a competition."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from league.cli import console, messages
from league.cli.parameters import (
    Absences,
    BestOf,
    League,
    NewName,
    Paper,
    PlayersFile,
    Rules,
    Seed,
    TeamsFile,
    TemplatesFolder,
    Tiebreaks,
    Title,
    Year,
    access,
)
from league.cli.reporting import print_to, report_request
from league.cli.uploads import read_upload
from league.errors import OptionError

if TYPE_CHECKING:
    from league.actions.competitions.dynasties import RunRequest

app = typer.Typer()
new = typer.Typer(help="Start a season or a tournament.\n\n\b\nExample:\n  hmb new season bulls --year 1996")
app.add_typer(new, name="new")

_REPLAY_PAGES = {"standings": None, "bracket": None, "scoresheets": "postseason"}  # each report, and its stage
Follow = Annotated[
    list[str] | None, typer.Option(metavar="TEAM", help="Play this team's games yourself. May be repeated.")
]
Draft = Annotated[
    str | None, typer.Option(metavar="POOL", help="Draft the players from a season, a span such as 1980-1989, or all.")
]
Picks = Annotated[int | None, typer.Option(metavar="N", help="How many players each team drafts; usually 10.")]
RealOpponents = Annotated[bool, typer.Option("--real-opponents", help="Use the real opponents, with road trips.")]


@app.command()
def replay(
    context: typer.Context,
    seasons: Annotated[
        str, typer.Argument(metavar="YEAR", help="A season, such as 1996 or 1995-96, or several, such as 1980-1989.")
    ],
    league: League = None,
    real_opponents: RealOpponents = False,
    seed: Seed = None,
    rules: Rules = "",
    absences: Absences = "season",
    name: Annotated[str | None, typer.Option(help="Save it under this name, not its year.")] = None,
    title: Title = "",
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Print three PDFs into this folder.")] = None,
    paper: Paper = "letter",
    templates: TemplatesFolder = None,
) -> None:
    """Play a whole real season, or several as one dynasty.

    \b
    Example:
      hmb replay 2024 --out out
    """
    from league import parsing
    from league.actions.competitions import starting
    from league.actions.queries.loading import league_prefix
    from league.files import check_folder
    from league.setup.season import SeasonRequest

    year = parsing.parse_seasons(seasons)
    if templates is not None and out is None:
        raise OptionError("--templates restyles what --out prints; add --out DIR, or leave it out.")
    years = year if isinstance(year, range) else [year]
    prefix = league_prefix(access(context), league, years) if name is None else None
    if isinstance(year, range):
        from league.actions.competitions.dynasties import RunRequest

        if out is not None:
            raise OptionError("--out prints one season; leave it out, and print the run's history afterwards.")
        run = RunRequest(
            years=year,
            name=prefix or name,
            title=title,
            league=league,
            real_opponents=real_opponents,
            rules=parsing.parse_rules(rules),
            absences=absences,
            seed=seed,
        )
        return _replay_run(context, run)
    default_name = f"{prefix}-{year}" if prefix else str(year)
    request = SeasonRequest(
        name=default_name if name is None else name,
        title=title,
        year=year,
        league=league,
        real_opponents=real_opponents,
        rules=parsing.parse_rules(rules),
        absences=absences,
        seed=seed,
    )
    if out is not None:
        from league.reports.paper.output import PrintOptions, check_can_print, check_user_templates

        check_folder(out, [f"{what}.pdf" for what in _REPLAY_PAGES])
        check_can_print(options := PrintOptions(paper=paper, templates=templates))
        check_user_templates(options)
    outcome = starting.replay(access(context), request)
    situation = outcome.situation
    messages.show_notices(outcome.notices)
    messages.show_champion(situation)
    if out is not None:
        for what, stage in _REPLAY_PAGES.items():
            page = report_request(what=what, stage=stage, paper=paper, templates=templates)
            print_to(context, out / f"{what}.pdf", page, situation)
    messages.show_next_step(context, situation)


def _replay_run(context: typer.Context, request: "RunRequest") -> None:
    from league.actions.competitions.dynasties import replay_run

    with console.progress_bar("Seasons") as progress:
        run = replay_run(access(context), request, progress)
    messages.show_notices(run.notices)
    for label, champion in run.champions:
        console.say(f"{label}  {champion}")
    console.say(f"Next: {messages.command_line(context, 'history', run.situation.competition.name)}")


@new.command()
def season(
    context: typer.Context,
    name: NewName,
    year: Year = None,
    league: League = None,
    real_opponents: RealOpponents = False,
    add: Annotated[
        list[str] | None, typer.Option(metavar="TEAM[@DIVISION]", help="Add a team of any era. May be repeated.")
    ] = None,
    drop: Annotated[list[str] | None, typer.Option(metavar="TEAM", help="Leave a team out. May be repeated.")] = None,
    move: Annotated[
        list[str] | None,
        typer.Option(metavar="TEAM@DIVISION", help="Move a team to another division. May be repeated."),
    ] = None,
    teams_file: TeamsFile = None,
    players: PlayersFile = None,
    schedule: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Read the schedule from a file. May be repeated.")
    ] = None,
    games: Annotated[int | None, typer.Option(metavar="N", help="How many games each team plays.")] = None,
    playoffs_only: Annotated[
        bool, typer.Option("--playoffs-only", help="Play only the playoffs, with the real playoff teams.")
    ] = False,
    playoff_teams: Annotated[
        int | None, typer.Option(metavar="N", help="How many teams make the playoffs in all; 0 for no playoffs.")
    ] = None,
    best_of: BestOf = None,
    tiebreaks: Tiebreaks = None,
    draft: Draft = None,
    picks: Picks = None,
    follow: Follow = None,
    title: Title = "",
    rules: Rules = "",
    absences: Absences = "season",
    seed: Seed = None,
) -> None:
    """Start a real season, or a league of your own.

    \b
    Example:
      hmb new season bulls --year 1996 --follow Bulls
    """
    from league import parsing
    from league.actions.competitions import starting
    from league.setup.season import SeasonRequest
    from league.setup.what_ifs import Placement

    request = SeasonRequest(
        name=name,
        title=title,
        follow=follow or (),
        draft=draft,
        picks=picks,
        year=year,
        league=league,
        real_opponents=real_opponents,
        add=[Placement(*parsing.parse_placement(text)) for text in add or ()],
        drop=drop or (),
        move=[Placement(*parsing.parse_placement(text)) for text in move or ()],
        teams_file=read_upload(teams_file) if teams_file else None,
        players=read_upload(players) if players else None,
        schedule=[read_upload(file) for file in schedule or ()],
        games=games,
        playoffs_only=playoffs_only,
        playoff_teams=playoff_teams,
        best_of=parsing.parse_best_of(best_of),
        tiebreaks=parsing.parse_tiebreaks(tiebreaks),
        rules=parsing.parse_rules(rules),
        absences=absences,
        seed=seed,
    )
    messages.show_outcome(context, starting.start_season(access(context), request), sim_first=True)


@new.command()
def tournament(
    context: typer.Context,
    name: NewName,
    teams: Annotated[
        list[str] | None, typer.Argument(metavar="TEAM", help='A team, such as "1996 Bulls" or Otters:45.')
    ] = None,
    teams_file: TeamsFile = None,
    players: PlayersFile = None,
    champions: Annotated[
        str | None, typer.Option(metavar="1980-2020", help="Enter the champions of these years.")
    ] = None,
    best: Annotated[int | None, typer.Option(metavar="N", help="Enter the N teams with the best records ever.")] = None,
    worst: Annotated[
        int | None, typer.Option(metavar="N", help="Enter the N teams with the worst records ever.")
    ] = None,
    franchise: Annotated[str | None, typer.Option(metavar="TEAM", help="Enter the teams of one franchise.")] = None,
    one_per_franchise: Annotated[bool, typer.Option("--one-per-franchise", help="Pick no franchise twice.")] = False,
    league: Annotated[
        str | None, typer.Option(metavar="NAME", help="Pick from nba (the default), aba, wnba or all.")
    ] = None,
    format: Annotated[str, typer.Option(help="single, double, round-robin, groups or swiss.")] = "single",
    best_of: BestOf = None,
    seeding: Annotated[str, typer.Option(help="How to seed the teams: record, listed or draw.")] = "record",
    legs: Annotated[
        int | None, typer.Option(metavar="N", help="How many times each pair meets in a round robin.")
    ] = None,
    groups: Annotated[int | None, typer.Option(metavar="N", help="How many groups.")] = None,
    advance: Annotated[int | None, typer.Option(metavar="N", help="How many teams advance from each group.")] = None,
    rounds: Annotated[int | None, typer.Option(metavar="N", help="How many Swiss rounds.")] = None,
    third_place: Annotated[
        bool, typer.Option("--third-place", help="The semifinal losers play for third place.")
    ] = False,
    reseed: Annotated[bool, typer.Option("--reseed", help="Best seed meets worst in every round.")] = False,
    tiebreaks: Tiebreaks = None,
    draft: Draft = None,
    picks: Picks = None,
    follow: Follow = None,
    title: Title = "",
    rules: Rules = "",
    absences: Absences = "season",
    seed: Seed = None,
) -> None:
    """Start a tournament of teams from any era.

    \b
    Example:
      hmb new tournament greats --best 64 --best-of 3,5,7
    """
    from league import parsing
    from league.actions.competitions import starting
    from league.setup.field import FieldChoice
    from league.setup.tournament import TournamentRequest

    years = None if champions is None else parsing.parse_years(champions, "champions")
    request = TournamentRequest(
        name=name,
        title=title,
        follow=follow or (),
        draft=draft,
        picks=picks,
        teams=teams or (),
        teams_file=read_upload(teams_file) if teams_file else None,
        players=read_upload(players) if players else None,
        from_history=FieldChoice(
            champions=years, best=best, worst=worst, franchise=franchise, one_per_franchise=one_per_franchise
        ),
        league=league,
        format=format,
        seeding=seeding,
        best_of=parsing.parse_best_of(best_of),
        legs=legs,
        groups=groups,
        advance=advance,
        rounds=rounds,
        third_place=third_place,
        reseed=reseed,
        tiebreaks=parsing.parse_tiebreaks(tiebreaks),
        rules=parsing.parse_rules(rules),
        absences=absences,
        seed=seed,
    )
    messages.show_outcome(context, starting.start_tournament(access(context), request), sim_first=True)
