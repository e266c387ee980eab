"""Quote the words of a command so that the user can copy it into their own shell."""

import os
import re
import shlex
import sys
from functools import cache

_POWERSHELLS = ("powershell", "pwsh")


def program() -> str:
    """Return the words that start hmb as the user started it: `hmb`, or the launcher."""
    launcher = os.environ.get("HMB_LAUNCHER")
    if not launcher:
        return "hmb"
    if sys.platform == "win32":
        from shutil import which

        return f"{'py' if which('py') else 'python'} {quote(launcher)}"
    return quote(launcher) if "/" in launcher else f"python3 {quote(launcher)}"


def quote(text: str) -> str:
    """Quote one argument, so that the user's shell passes it on unchanged."""
    if re.fullmatch(r"[\w./][\w./:-]*", text):
        return text
    # Double quotes work in every shell as long as nothing inside them is special to any.
    if not re.search(r'["“”„$`!%]|\\(\\|\Z)', text):
        return f'"{text}"'
    return quote_for(_users_shell(), text)


def quote_for(shell: str, text: str) -> str:
    if shell == "cmd":
        # Backslashes are special only before a quote, and a percent sign can be escaped only outside quotes.
        pieces = (re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", piece) for piece in text.split("%"))
        return "^%".join(f'"{piece}"' for piece in pieces)
    if shell == "powershell":
        # Unlike the newer pwsh, Windows PowerShell does not escape the quotes that it passes to a program.
        text = re.sub(r'(\\*)"', r'\1\1\\"', text)
    if shell in _POWERSHELLS:
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", text) + "'"
    return shlex.quote(text)


@cache
def _users_shell() -> str:
    if sys.platform != "win32":
        return "sh"
    import shellingham

    try:
        return str(shellingham.detect_shell()[0])
    except shellingham.ShellDetectionFailure:
        return "cmd"
