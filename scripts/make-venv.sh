#!/bin/sh
# Makes .venv if it is missing, and installs the project into it: make-venv.sh '.[dev]'
set -eu

fail() {
  echo "$1" >&2
  exit 1
}

suitable() {
  "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

find_python() {
  if [ -n "${PYTHON:-}" ]; then
    suitable "$PYTHON" || fail "PYTHON=$PYTHON is not Python 3.11 or later."
    return
  fi
  for PYTHON in python3 python3.14 python3.13 python3.12 python3.11 python; do
    if suitable "$PYTHON"; then return; fi
  done
  fail "Parlour needs Python 3.11 or later. Install it (apt install python3, or brew install python), or name it: make run PYTHON=/path/to/python"
}

# Debian and Ubuntu ship Python without the pip that belongs in a new environment. Borrow the
# system's, or unpack the one from their archive, which needs no root.
borrow_pip() {
  if "$PYTHON" -m pip --python .venv/bin/python install --quiet pip 2>/dev/null; then return; fi
  (cd .venv && apt-get download python3-pip-whl && dpkg -x python3-pip-whl*.deb borrowed) \
    >/dev/null 2>&1 || return 1
  set -- .venv/borrowed/usr/share/python-wheels/pip-*.whl
  .venv/bin/python "$1/pip" install --quiet --no-index "$1" || return 1
  rm -r .venv/borrowed .venv/python3-pip-whl*.deb
}

if ! .venv/bin/python -c 'import pip' 2>/dev/null; then
  find_python
  echo "Making .venv with $("$PYTHON" --version)."
  if "$PYTHON" -c 'import ensurepip' 2>/dev/null; then
    "$PYTHON" -m venv .venv
  else
    { "$PYTHON" -m venv --without-pip .venv && borrow_pip; } ||
      fail "This Python cannot make an environment. Run: sudo apt install python3-venv"
  fi
fi

echo "Installing Parlour and its libraries into .venv."
.venv/bin/python -m pip install --quiet --disable-pip-version-check --editable "$1"
