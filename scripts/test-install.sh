#!/usr/bin/env bash
# Installs the last commit in each way that a user would, away from the checkout,
# and tries the result: by go install, from a release archive, by pip from git and from
# a wheel, and as a library.
#
# usage: scripts/test-install.sh [OS/ARCH...]    (the platforms to release; default: all)
#
# Needs pip and hatchling in $PYTHON (default: python3), and no network.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
commit=$(git -C "$checkout" rev-parse --short=12 HEAD)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
git clone --quiet "file://$checkout" clone

# expect TEXT COMMAND... wants the command to succeed and to print the text.
expect() {
	local output
	if ! output=$("${@:2}" 2>&1) || [[ $output != *"$1"* ]]; then
		printf '%s\n%s failed, or did not print: %s\n' "$output" "${*:2}" "$1" >&2
		return 1
	fi
}

try_binary() {
	expect "commit $commit" "$1" --version
	expect ",unique,1," "$1" solve puzzles.csv
	expect backtrack "$1" bench --time 500ms
}

cp clone/datasets/samples/puzzles.csv .
GOBIN=$work/bin go install -C clone -trimpath -buildvcs=true ./cmd/gridmill
try_binary bin/gridmill
echo "ok: go install"

clone/scripts/release.sh v0.0.0-rc1 dist "$@" >/dev/null
(cd dist && sha256sum --quiet --check SHA256SUMS)
name=gridmill_v0.0.0-rc1_$(go env GOOS)_$(go env GOARCH)
tar -xzf "dist/$name.tar.gz"
try_binary "$name/gridmill"
echo "ok: $(wc -l <dist/SHA256SUMS) release files"

# try_package FOLDER runs what pip has installed there, with no Go.
try_package() {
	local program='import gridmill; print(gridmill.solve(gridmill.read("puzzles.csv")["puzzle"]))'
	expect "'unique'" env PATH="$work/$1/bin" python -c "$program"
	expect ",unique,1," env PATH="$work/$1/bin" gridmill solve puzzles.csv
	ls "$1"/lib/python*/site-packages/gridmill/py.typed >/dev/null
}

python=$("${PYTHON:-python3}" -c 'import sys; print(sys.executable)')
"$python" -m venv --without-pip from-wheel
PATH=/nowhere "$python" -m pip --python from-wheel install --quiet --no-index --find-links dist --pre gridmill
try_package from-wheel
expect "commit $commit" from-wheel/bin/gridmill --version
echo "ok: pip install, from a wheel"

# The build backend is that of $PYTHON, since isolation would fetch one.
"$python" -m venv --without-pip --system-site-packages from-git
from-git/bin/python -m pip install --quiet --no-index --no-build-isolation "git+file://$work/clone#subdirectory=python"
try_package from-git
echo "ok: pip install, from git"

# The program is the one that the README shows.
mkdir program
cd program
awk '/^```/ { inside = ($0 == "```go"); next } inside' ../clone/README.md >main.go
cp ../clone/go.sum .
go mod init example.com/program 2>/dev/null
go mod edit -require github.com/gridmill/gridmill@v0.0.0 -replace github.com/gridmill/gridmill=../clone
expect "unique 812753649" go run -trimpath -mod=mod .
# So are the examples, among them a whole solver and its suite.
for package in solver/{adapter,bands,solvertest} pipeline pipeline/generate; do
	mkdir -p "$package"
	cp "../clone/$package/example_test.go" "$package"
	expect "--- PASS: Example" go test -v -trimpath -mod=mod "./$package"
done
echo "ok: a separate module imports the library"
