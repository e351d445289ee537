#!/usr/bin/env bash
# Clicks through an explanation, and reads a language reference, in headless Chromium. Run scripts/test.sh first.
source "$(dirname "$0")/common.sh"

install_packages chromium python3
PATH=$(realpath "$build/bin"):$PATH timeout 300 python3 -B tests/pages/test_pages.py
