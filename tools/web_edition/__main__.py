"""Build the web edition: a static folder for any HTTPS host. It needs Node.js 18 or later, with npm."""

import argparse
import sys
from pathlib import Path

from tools.web_edition.build import build
from tools.web_edition.downloads import BuildError


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.web_edition", description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder, or an earlier build")
    folder = parser.parse_args().folder
    try:
        build(folder)
    except BuildError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Could not write {error.filename or folder} ({error.strerror}); choose another folder.")
    print(f"Wrote the web edition to {folder}. Put that folder on any HTTPS host.")


main()
