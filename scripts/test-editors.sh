#!/usr/bin/env bash
# Drives both language servers from a headless Neovim, packages the VS Code extension and runs its grammar.
# Run scripts/test.sh first.
source "$(dirname "$0")/common.sh"

has nvim || install_packages neovim
export AG_CHECKOUT=$PWD AG_BIN
AG_BIN=$(realpath "$build/bin")
work=$(mktemp -d -t 'ag editors.XXXXXX')
trap 'rm -rf "$work"' EXIT

XDG_CACHE_HOME=$work XDG_STATE_HOME=$work env -C "$work" \
    nvim --headless --clean -n -c 'lua dofile(vim.env.AG_CHECKOUT .. "/tests/editors/neovim.lua")' -c cquit </dev/null

cp -r editors/vscode "$work/vscode"
(cd "$work/vscode" && npm install --silent && npm run --silent package >/dev/null)
python3 -m zipfile --extract "$work/vscode/ag.vsix" "$work/unpacked"
node tests/editors/extension.js "$work/unpacked/extension"

npm install --silent --prefix "$build/textmate" vscode-textmate@9.0.0 vscode-oniguruma@2.0.1
NODE_PATH=$build/textmate/node_modules node tests/editors/highlighting.js editors/vscode/syntaxes/ag.tmLanguage.json \
    spec/*.ag spec/lib/*.ag
