#!/usr/bin/env bash
# Builds the release archives and their checksums.
#
# usage: scripts/release.sh VERSION [FOLDER]    (default folder: dist)
#
# Needs Go, git, tar and zip.
set -euo pipefail

if [[ $# -lt 1 || ! $1 =~ ^v[0-9][0-9A-Za-z.+-]*$ ]]; then
	echo "usage: $0 VERSION [FOLDER], with a version such as v1.2.3" >&2
	exit 2
fi
version=$1
mkdir -p "${2:-dist}"
dist=$(cd "${2:-dist}" && pwd)
cd "$(dirname "$0")/.."

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

host=$(go list -m)/internal/host
commit=$(git describe --always --abbrev=12 --dirty --exclude '*')
# The tag leaves out urfave/cli's writer of man pages, which is a fifth of the start-up.
archives=()
for os in linux darwin windows; do
	for arch in amd64 arm64; do
		name=gridmill_${version}_${os}_$arch
		CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -tags urfave_cli_no_docs -o "$stage/$name/" \
			-ldflags "-s -w -X $host.version=$version -X $host.commit=$commit" ./cmd/gridmill
		cp -R LICENSE README.md docs datasets/samples/puzzles.csv "$stage/$name/"
		if [[ $os == windows ]]; then
			archives+=("$name.zip")
			rm -f "$dist/$name.zip"
			(cd "$stage" && zip -qr "$dist/$name.zip" "$name")
		else
			archives+=("$name.tar.gz")
			tar -czf "$dist/$name.tar.gz" -C "$stage" "$name"
		fi
	done
done

checksum=(sha256sum)
command -v sha256sum >/dev/null || checksum=(shasum -a 256)
cd "$dist"
"${checksum[@]}" "${archives[@]}" | tee SHA256SUMS
