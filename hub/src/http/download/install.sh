#!/bin/sh
# Downloads outpost-node from DOWNLOAD_URL into ~/.local/bin, checks it, and sets it up with HUB_URL
# and NODE_TOKEN. An earlier one stays in place unless the new one is whole and starts.

fail() {
    echo "error: $1" >&2
    exit 1
}

# Nothing runs until the last line has come, in case this download is cut short.
main() {
    set -eu
    : "${DOWNLOAD_URL:?paste the whole line from the portal}"
    system=$(uname -m | sed 's/arm64/aarch64/;s/amd64/x86_64/')-$(uname -s | sed 's/Darwin/macos/;s/Linux/linux/')
    name=outpost-node-$system
    folder=$HOME/.local/bin
    new=$folder/.outpost-node.$$

    sums=$(curl -fsSL "$DOWNLOAD_URL/SHA256SUMS") || fail "cannot read $DOWNLOAD_URL/SHA256SUMS"
    expected=$(printf '%s\n' "$sums" | awk -v name="$name" '$2 == name { print $1 }')
    [ -n "$expected" ] || fail "this hub has no program for $system; its administrator can add one"

    mkdir -p "$folder"
    trap 'rm -f "$new"' EXIT
    echo "Downloading $name."
    curl -fL --progress-bar -o "$new" "$DOWNLOAD_URL/$name" || fail "the download of $name was cut short or refused"
    found=$( (sha256sum "$new" 2>/dev/null || shasum -a 256 "$new") | cut -d ' ' -f 1)
    [ "$found" = "$expected" ] || fail "$name has the wrong checksum, $found"
    chmod 755 "$new"
    "$new" --version </dev/null || fail "$name does not start on this machine"
    mv -f "$new" "$folder/outpost-node"

    # The standard input is this script, so questions are asked at the terminal, if there is one.
    answers=/dev/null
    if [ -t 1 ]; then answers=/dev/tty; fi
    exec "$folder/outpost-node" setup <"$answers"
}

main
