"""Words of a command that the user can copy into their own shell."""

import os
import re
import shlex
import sys
from functools import cache

_POWERSHELLS = ("powershell", "pwsh")


def program() -> str:
    """How the user started us: `hmb`, or through the launcher."""
    launcher = os.environ.get("HMB_LAUNCHER")
    if not launcher:
        return "hmb"
    if sys.platform == "win32":
        from shutil import which

        return f"{'py' if which('py') else 'python'} {quoted(launcher)}"
    return quoted(launcher) if "/" in launcher else f"python3 {quoted(launcher)}"


def quoted(text: str) -> str:
    """One argument, which reaches us exactly as it is given here."""
    if re.fullmatch(r"[\w./][\w./:-]*", text):
        return text
    # Double quotes work in every shell as long as nothing inside them is special to any.
    if not re.search(r'["“”„$`!%]|\\(\\|\Z)', text):
        return f'"{text}"'
    return quoted_for(_users_shell(), text)


def quoted_for(shell: str, text: str) -> str:
    if shell == "cmd":
        # Backslashes are special only before a quote, and a percent sign can be escaped only outside quotes.
        pieces = (re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", piece) for piece in text.split("%"))
        return "^%".join(f'"{piece}"' for piece in pieces)
    if shell == "powershell":
        # Unlike its successor, Windows PowerShell hands a program its quotes unescaped.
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
