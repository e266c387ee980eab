"""Set up Jinja2 for printed pages, the site and the browser. A user's templates override the built-in ones."""

import sys
import traceback
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zlib import crc32

import jinja2
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template, TemplateNotFound, TemplateSyntaxError
from jinja2.bccache import Bucket, FileSystemBytecodeCache

from engine.errors import HmbError
from league.errors import FileError, TemplateError
from league.reports.graphics.badges import paper_badge, screen_badge
from league.reports.graphics.team_looks import look_of, opposing_looks
from league.reports.views.document import Notes, Table
from league.resources import TEMPLATES

SHARED = "shared"  # templates in any other folder may include this folder's files


def template_environment(folder: str, templates: Path | None = None) -> "TemplateEnvironment":
    """Return an environment for one folder of templates, such as `paper`.

    `templates` is the user's folder. It has the same layout as the built-in one, and is searched first.
    """
    check_templates(templates)
    return TemplateEnvironment(folder, templates)


def check_templates(templates: Path | None) -> None:
    """Refuse a user's folder that would override no template, since that is always a mistake."""
    if templates is None:
        return
    if not templates.is_dir():
        raise FileError(f"There is no folder {templates}; name the one that holds your templates.", field="templates")
    folders = sorted(one.name for one in TEMPLATES.iterdir() if one.is_dir())
    if not any((templates / name).is_dir() for name in folders):
        raise FileError(
            f"{templates} holds no templates; put each template in a subfolder with one of these names: "
            f"{', '.join(folders)}.",
            field="templates",
        )


def template_file(name: str, templates: Path | None = None) -> Path:
    """Return the path of a file such as `fonts/SourceSans3-Bold.ttf`: the user's copy, or else the built-in one."""
    return templates / name if templates and (templates / name).is_file() else TEMPLATES / name


class _Template(Template):
    environment: "TemplateEnvironment"

    def render(self, *args: Any, **kwargs: Any) -> str:
        with self.environment.locate_errors():
            return super().render(*args, **kwargs)


class _Loader(FileSystemLoader):
    def get_source(self, environment: Environment, template: str) -> Any:
        path = self._first_path(template)
        try:
            source, filename, is_unchanged = super().get_source(environment, template)
        except UnicodeDecodeError as error:
            line = error.object[: error.start].count(b"\n") + 1
            raise TemplateError(
                f"The template {path} is not UTF-8 text at line {line}; save it as UTF-8.", field="templates"
            ) from error
        # Jinja watches only the file that it read, so it would miss an override that the user adds later.
        return source, filename, lambda: is_unchanged() and self._first_path(template) == path

    def _first_path(self, template: str) -> Path | None:
        return next((path for folder in self.searchpath if (path := Path(folder, template)).is_file()), None)


class _BytecodeCache(FileSystemBytecodeCache):
    """Stores the compiled built-in templates in `__pycache__`, if that folder can be written to.

    Compiling takes 0.27 s, so without it the site of an eight-team tournament takes 1.3 times as long.
    """

    def __init__(self) -> None:
        self.folder = Path(__file__).with_name("__pycache__")
        version = f"{jinja2.__version__}-{sys.implementation.cache_tag}-{crc32(Path(__file__).read_bytes()):x}"
        super().__init__(str(self.folder), f"template-%s.{version}")

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            self.folder.mkdir(exist_ok=True)
            super().dump_bytecode(bucket)


class TemplateEnvironment(Environment):
    """Loads a user's templates before the built-in ones, and reports their errors by file and line."""

    template_class = _Template

    def __init__(self, folder: str, templates: Path | None) -> None:
        self.roots = [templates, TEMPLATES] if templates else [TEMPLATES]
        super().__init__(
            loader=_Loader([root / name for root in self.roots for name in (folder, SHARED)], encoding="utf-8-sig"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            bytecode_cache=None if templates else _BytecodeCache(),
            auto_reload=templates is not None,  # users edit their templates while the server runs
        )
        self.tests |= {"table": lambda one: isinstance(one, Table), "notes": lambda one: isinstance(one, Notes)}
        self.filters |= {"look": look_of, "badge": paper_badge if folder == "paper" else screen_badge}
        self.globals["opposing_looks"] = opposing_looks

    def get_template(
        self, name: str | Template, parent: str | None = None, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        try:
            return super().get_template(name, parent, globals)
        except TemplateSyntaxError as error:
            if len(self.roots) == 1:
                raise
            raise _broken_template_error(error.filename, error.lineno, error.message) from error

    @contextmanager
    def locate_errors(self) -> Iterator[None]:
        """Turn any error in a user's template into a `TemplateError` that gives the file and line."""
        try:
            yield
        except (HmbError, MemoryError):
            raise
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__) if len(self.roots) > 1 else []
            for root in self.roots:  # blame a user's template before a built-in one that it caused to fail
                for frame in reversed(frames):
                    if Path(frame.filename).is_relative_to(root) and not frame.filename.endswith(".py"):
                        problem = f"there is no template {error.name}" if isinstance(error, TemplateNotFound) else error
                        raise _broken_template_error(frame.filename, frame.lineno, str(problem)) from error
            raise


def _broken_template_error(file: str | None, line: int | None, problem: str | None) -> TemplateError:
    cause = " ".join((problem or "").split()).rstrip(".")
    return TemplateError(
        f"The template {file} is broken at line {line} ({cause}); fix it, or remove it from the folder.",
        field="templates",
    )
