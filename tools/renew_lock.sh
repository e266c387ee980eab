#!/usr/bin/env bash
# Renews requirements.lock from pyproject.toml, for every system and every Python from 3.11. It needs uv (`pip install uv`).
#
#   tools/renew_lock.sh                            after a change to pyproject.toml; versions that still fit are kept
#   tools/renew_lock.sh --upgrade-package flask    one library to its newest version
#   tools/renew_lock.sh --upgrade                  all of them
#
# Commit the new lock only once .ci/run has passed with it.
set -euo pipefail
cd "$(dirname "$0")/.."
uv pip compile pyproject.toml --quiet --universal --all-extras --python-version 3.11 \
  --custom-compile-command tools/renew_lock.sh --output-file requirements.lock "$@"
