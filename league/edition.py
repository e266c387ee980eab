"""Say which edition this is: the installed program, or the web edition, which runs inside a browser under Pyodide.

The web edition has no threads, processes, sockets or PDF library. "The web edition" in docs/architecture.md lists every
place where the two differ.
"""

import sys

IS_WEB_EDITION = sys.platform == "emscripten"
