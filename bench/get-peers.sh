#!/bin/sh
# Installs Colyseus and boardgame.io under bench/peers, with Node 22 if the one on PATH is older.
set -eu

cd "$(dirname "$0")/peers"
PATH=$PWD/.node/bin:$PATH

version=$(node --version 2>/dev/null || echo v0)
major=${version%%.*}
if [ "${major#v}" -lt 22 ]; then
  conda=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "Colyseus needs Node 22 or later. Install that, or micromamba to fetch it." >&2
    exit 1
  }
  echo "Installing Node 22 from conda-forge into bench/peers/.node." >&2
  "$conda" create --yes --quiet --prefix "$PWD/.node" --override-channels -c conda-forge nodejs=22 >&2
  hash -r
fi

if ! cmp -s package-lock.json node_modules/.installed-from; then
  echo "Installing the peers into bench/peers/node_modules with npm." >&2
  npm ci --no-audit --no-fund >&2
  cp package-lock.json node_modules/.installed-from
fi
