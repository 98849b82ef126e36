#!/usr/bin/env bash
# Builds an archive and a Python wheel for each platform, and their checksums.
#
# usage: scripts/release.sh VERSION [FOLDER [OS/ARCH...]]    (default: dist, all platforms)
#
# Needs Go, git, tar, zip, and hatchling in $PYTHON (default: python3).
set -euo pipefail

# The version must be valid for both Go and Python.
if [[ $# -lt 1 || ! $1 =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-(alpha|beta|rc|dev)\.?[0-9]+)?$ ]]; then
	echo "usage: $0 VERSION [FOLDER [OS/ARCH...]], with a version such as v1.2.3 or v1.2.3-rc1" >&2
	exit 2
fi
version=$1
mkdir -p "${2:-dist}"
dist=$(cd "${2:-dist}" && pwd)
cd "$(dirname "$0")/.."

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

# The binary is static, so on Linux any C library will do. Go needs macOS 12.
wheel_platform() {
	case $1 in
	linux/amd64) echo manylinux_2_17_x86_64.musllinux_1_1_x86_64 ;;
	linux/arm64) echo manylinux_2_17_aarch64.musllinux_1_1_aarch64 ;;
	darwin/amd64) echo macosx_12_0_x86_64 ;;
	darwin/arm64) echo macosx_12_0_arm64 ;;
	windows/amd64) echo win_amd64 ;;
	windows/arm64) echo win_arm64 ;;
	*) echo "$0: there is no release for $1" >&2 && return 2 ;;
	esac
}

platforms=("${@:3}")
(($# > 2)) || platforms=({linux,darwin,windows}/{amd64,arm64})
host=$(go list -m)/internal/host
commit=$(git describe --always --abbrev=12 --dirty --exclude '*')
mkdir "$stage/files"
for platform in "${platforms[@]}"; do
	tag=$(wheel_platform "$platform")
	os=${platform%/*} arch=${platform#*/}
	name=gridmill_${version}_${os}_$arch
	binary=$stage/$name/gridmill$(GOOS=$os GOARCH=$arch go env GOEXE)
	# The tag leaves out urfave/cli's writer of man pages, which is a fifth of the start-up.
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -tags urfave_cli_no_docs -o "$binary" \
		-ldflags "-s -w -X $host.version=$version -X $host.commit=$commit" ./cmd/gridmill
	cp -R LICENSE README.md CHANGELOG.md docs datasets/samples/puzzles.csv "$stage/$name/"
	if [[ $os == windows ]]; then
		(cd "$stage" && zip -qr "files/$name.zip" "$name")
	else
		tar -czf "$stage/files/$name.tar.gz" -C "$stage" "$name"
	fi
	(cd python && GRIDMILL_BINARY=$binary GRIDMILL_PLATFORM=$tag GRIDMILL_VERSION=$version \
		"${PYTHON:-python3}" -B -m hatchling build --target wheel --directory "$stage/files" >/dev/null)
done

checksum=(sha256sum)
command -v sha256sum >/dev/null || checksum=(shasum -a 256)
cd "$stage/files"
"${checksum[@]}" gridmill* | tee "$dist/SHA256SUMS"
mv gridmill* "$dist"
