# Installs ruff and online-judge-tools, and adds them to the end of the PATH.
source .ci/cache.sh
tools=$cache/python-tools
if [ ! -x "$tools/bin/ruff" ] || [ ! -x "$tools/bin/oj" ]; then
  python3 -m venv "$tools"
  "$tools/bin/pip" install --quiet 'ruff==0.17.*' online-judge-tools setuptools
fi
PATH=$PATH:$tools/bin
