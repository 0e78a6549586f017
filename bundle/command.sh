#!/bin/sh
# For wss://. This Python's own idea of where certificates are is from the machine that built it.
export SSL_CERT_DIR="${SSL_CERT_DIR:-/etc/ssl/certs}"
exec "$(dirname "$(readlink -f "$0")")/../runtime/PYTHON" -m PACKAGE "$@"
