# Installs online-judge-tools, and adds it to the end of the PATH.
source .ci/cache.sh
tools=$cache/python-tools
if [ ! -x "$tools/bin/oj" ]; then
  python3 -m venv "$tools"
  "$tools/bin/pip" install --quiet online-judge-tools setuptools
fi
PATH=$PATH:$tools/bin
