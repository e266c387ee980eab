"""Print a competition's yearbook: choose its chapters, and divide each into parts to typeset."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from math import ceil
from typing import TypeVar

from league.competition.situation import Situation
from league.progress import Progress, silent
from league.reports.graphics.charts import reality_drawing
from league.reports.paper.assembly.binding import Part, print_bound
from league.reports.paper.books.game_log import GameLog, log_in_columns
from league.reports.paper.game_report import GameReport, fit_to_page, game_report
from league.reports.paper.masthead import MASTHEAD_HEIGHT, heading_of
from league.reports.paper.output import Printed, PrintOptions, names_in
from league.reports.paper.pages import bracket_pages
from league.reports.paper.standings import Group, standings_blocks
from league.reports.paper.type_size import table_size
from league.reports.views.document import Block, Notes, Table
from league.reports.views.games.game_lists import games_table
from league.reports.views.players.award_wording import figures_text
from league.reports.views.players.awards import awards_parts
from league.reports.views.players.leaders import leaders_blocks
from league.reports.views.players.rosters import roster_table
from league.reports.views.season.plots import LineChart, flow_chart
from league.reports.views.season.review import deciding_games, review_of
from league.reports.views.season.team_pages import TeamPage, game_log
from league.reports.views.selection import Selection
from league.reports.views.stories.move_news import move_news
from league.reports.views.stories.recap_facts import NO_RECORDS, Records
from league.reports.views.wording import round_text
from league.stats.awards import Awards
from league.stats.players import has_players

T = TypeVar("T")

_MOST_REPORTS = 9  # only the last games of the deciding series get a full report
_NEXT_GAMES = 16
_BANNER_HEIGHT = 255  # with the figures under it, and two lines on how the title was won
_ROOMY_HONORS = 16  # the most rows under the banner that can be spaced out
_NARROW_RACE = 8  # the most teams in a half-width chart
_SHORT_LOG = 16  # games
_ROWS_OVER_CHARTS = 12  # the most games plus series on a team's page that leave room for a row of charts
_REALITY_ROWS, _REALITY_ROWS_UNDER_TABLE = 44, 16  # the most rows of the reality chart on one page
_PART_ROWS = 160  # the most table rows in one part, which limits the memory that typesetting takes


def print_yearbook(
    situation: Situation, options: PrintOptions, progress: Progress = silent, records: Records = NO_RECORDS
) -> Printed:
    book = _Yearbook(situation, options, records)
    names = names_in(situation)
    return print_bound("yearbook/book.html", book.parts(), book.heading, options, names, progress, book.contents)


class _Yearbook:
    def __init__(self, situation: Situation, options: PrintOptions, records: Records) -> None:
        self.earlier_records = records
        self.situation, self.paper, self.heading = situation, options.size, heading_of(situation, "Yearbook")
        self.macros = partial(options.load_templates().macros, heading=self.heading, paper=self.paper)
        self.part = self.macros("yearbook/chapters.html")
        self.titles: dict[int, dict[str, str]] = {}  # by section, then by chapter id

    def parts(self) -> Iterator[Part]:
        """Yield the parts of the book, starting with its middle.

        The middle does not need the review, so other cores can typeset it while the review is calculated.
        """
        decider = deciding_games(self.situation)[0]
        yield from self._section(2, ("bracket", "The bracket", self._bracket), ("decider", decider, self._decider))
        self.review, self.awards = review_of(self.situation, self.earlier_records), Awards(self.situation)
        teams = self.situation.competition.entrants
        self.part = self.macros("yearbook/chapters.html", book=self.review, teams=teams, averages_of=figures_text)
        self.front = self.macros("yearbook/front.html", book=self.review)
        yield Part(self.front("cover"), numbered=False)
        yield from self._section(
            1,
            ("champion", "The champion" if self.review.champion else "Where it stands", self._champion),
            ("story", "The story", self._story),
            ("standings", "Standings", self._standings),
            ("races", "The races", self._races),
        )
        yield from self._section(
            3,
            ("awards", "Awards", self._awards),
            ("players", "Leaders", self._players),
            ("records", "Records", self._records),
            ("reality", "Replay vs. real", self._reality),
            ("teams", "The teams", self._teams),
        )
        yield Part(self.front("certificate"), numbered=False, section=4)

    def contents(self, page_of: Mapping[str, int]) -> str:
        titles = {name: title for section in sorted(self.titles) for name, title in self.titles[section].items()}
        teams = [(f"team-{page.entrant.id}", page.entrant.name) for page in self.review.teams.values()]
        return self.front("contents", titles | {"certificate": "Certificate"}, teams, page_of)

    def _section(self, section: int, *chapters: tuple[str, str, Callable[[str], list[str]]]) -> Iterator[Part]:
        """Yield the parts of these chapters, and skip any chapter that has none.

        Each chapter is an id, a title and a function that makes its parts.
        """
        for name, title, make in chapters:
            for index, html in enumerate(make(title)):
                self.titles.setdefault(section, {})[name] = title
                yield Part(html if index else self.part("opening", name, title, html), section=section)

    def _champion(self, title: str) -> list[str]:
        next_games = games_table(self.situation, self.situation.unplayed[:_NEXT_GAMES], "The next games")
        honors = self.review.honors
        is_roomy = sum(len(table.rows) for table in honors) <= _ROOMY_HONORS
        return [self.part("champion", title, next_games, is_roomy, table_size(honors, self.paper, _BANNER_HEIGHT))]

    def _story(self, title: str) -> list[str]:
        return [self.part("story", title)] if self.situation.played else []

    def _standings(self, title: str) -> list[str]:
        return self._tables(title, standings_blocks(self.situation))

    def _races(self, title: str) -> list[str]:
        races = self.review.races
        narrow = [race for race in races if len(race.tracks) <= _NARROW_RACE and len(races) > 2]
        pages = [(page, False) for page in _batches([race for race in races if race not in narrow], 2)]
        return [
            self.part("races", title, *page) for page in [*pages, *((batch, True) for batch in _batches(narrow, 6))]
        ]

    def _bracket(self, title: str) -> list[str]:
        return [self.part("bracket", title, page) for page in bracket_pages(self.situation, self.paper)]

    def _decider(self, title: str) -> list[str]:
        situation, games = self.situation, deciding_games(self.situation)[1][-_MOST_REPORTS:]
        pages: list[list[tuple[str, GameReport, float]]] = []
        for game in games:
            report = game_report(situation, game)
            if not pages or report.rolls or pages[-1][-1][1].rolls:  # games with no commentary share a page
                pages.append([])
            pages[-1].append((round_text(situation, game), *fit_to_page(report, self.paper)))
        return [self.part("reports", title, page) for page in pages]

    def _awards(self, title: str) -> list[str]:
        mvp, blocks = self.awards.mvp, awards_parts(self.awards).blocks
        team = mvp and self.situation.competition.entrants[mvp.team]
        return [self.part("awards", title, mvp, team, blocks)] if blocks else []

    def _players(self, title: str) -> list[str]:
        if not (has_players(self.situation.competition) and self.review.reality_chart.rows):
            return []
        # The players' records have the best single games, so the leaders do not repeat them.
        leaders = leaders_blocks(self.situation, with_highs=False)
        records = [block for block in self.review.record_book.blocks if _is_about_players(block)]
        return [self.part("players", title, leaders, records)]

    def _records(self, title: str) -> list[str]:
        blocks = [block for block in self.review.record_book.blocks if not _is_about_players(block)]
        return [self.part("records", title, blocks)] if self.review.reality_chart.rows else []

    def _reality(self, title: str) -> list[str]:
        chart, room = self.review.reality_chart, self.paper.inner_height - MASTHEAD_HEIGHT - 40
        if not chart.rows:
            return []
        findings, *blocks = self.review.reality.blocks
        pages = _split_evenly(chart.rows, ceil(len(chart.rows) / _REALITY_ROWS))
        pitch = min(20, room / len(pages[0]))
        drawings = [reality_drawing(chart, rows, self.paper.inner_width, pitch) for rows in pages]
        tables = self._tables(title, blocks, " ".join(findings.lines) if isinstance(findings, Notes) else "")
        playoffs = self._tables(title, self.review.real_playoffs) if self.review.real_playoffs else []
        if len(chart.rows) <= _REALITY_ROWS_UNDER_TABLE:
            return [self.part("beneath", tables[0], drawings[0]), *playoffs]
        return [*tables, *(self.part("picture", title, drawing) for drawing in drawings), *playoffs]

    def _teams(self, _: str) -> list[str]:
        return [
            self.part(
                "team", self._with_biggest_move(page), self._roster(page), self._log(page), self._last_game_charts(page)
            )
            for page in self.review.teams.values()
        ]

    def _with_biggest_move(self, page: TeamPage) -> TeamPage:
        """Add one move to a team's notes, which is all that its page has room for."""
        biggest = move_news(self.situation, selection=Selection(teams=(page.entrant.id,)))[:1] if page.moves else []
        return page._replace(notes=[*page.notes, *(one.item(with_totals=False) for one in biggest)])

    def _roster(self, page: TeamPage) -> Table | None:
        if not page.entrant.cards:
            return None
        return roster_table(self.situation, page.entrant.id).without(("role", "rating"))

    def _tables(self, title: str, blocks: Sequence[Block | Group], standfirst: str = "") -> list[str]:
        size = table_size(blocks, self.paper)
        return [
            self.part("tables", title, batch, size, "" if index else standfirst)
            for index, batch in enumerate(_batch_blocks(blocks))
        ]

    def _last_game_charts(self, page: TeamPage) -> list[LineChart]:
        """Return charts of a team's last games, if it played so few that its page has room."""
        is_short = len(page.games) <= _SHORT_LOG // 2 and len(page.games) + len(page.series) <= _ROWS_OVER_CHARTS
        most_charts = 4 if len(page.games) <= _SHORT_LOG // 4 else 2 if is_short else 0
        flows = [(game, flow_chart(self.situation, game)) for game in page.games] if most_charts else []
        return [flow._replace(title=round_text(self.situation, game)) for game, flow in flows if flow][-most_charts:]

    def _log(self, page: TeamPage) -> Table | GameLog:
        if len(page.games) <= _SHORT_LOG:
            return game_log(self.situation, page)
        return log_in_columns(game_log(self.situation, page, brief=True), self.paper.inner_width)


def _is_about_players(block: Block) -> bool:
    return isinstance(block, Table) and block.is_about_players


def _batch_blocks(blocks: Sequence[Block | Group]) -> list[list[Block | Group]]:
    """Group the blocks into batches of about `_PART_ROWS` table rows at most, splitting any longer table."""
    batches: list[list[Block | Group]] = [[]]
    rows = 0
    for block in blocks:
        pieces: list[Block | Group] = [block]
        if isinstance(block, Table) and block.rows:
            pieces = [
                block._replace(rows=some) for some in _split_evenly(block.rows, ceil(len(block.rows) / _PART_ROWS))
            ]
        for piece in pieces:
            size = len(piece.rows) if isinstance(piece, Table) else 0
            size += 2 * len(piece.results.rows) if isinstance(piece, Group) else 0
            if rows and size and rows + size > _PART_ROWS:
                batches.append([])
                rows = 0
            batches[-1].append(piece)
            rows += size
    return batches


def _batches(items: Sequence[T], size: int) -> list[list[T]]:
    return [list(items[start : start + size]) for start in range(0, len(items), size)]


def _split_evenly(items: Sequence[T], count: int) -> list[list[T]]:
    return _batches(items, ceil(len(items) / count) if items else 1)
