#!/bin/sh
# Makes the pictures of the viewer, the debugger, the editor and the boss. Needs ImageMagick, and xvfb-run if there is no display.
# Usage: make.sh [SISTERS], where SISTERS is the binary. Without it, one is built.
set -eu
if [ -z "${DISPLAY:-}" ]; then
    exec xvfb-run --auto-servernum --server-args='-screen 0 1600x900x24' "$0" "$@"
fi
here=$(cd "$(dirname "$0")" && pwd)
if [ $# = 0 ]; then
    cargo build --release --manifest-path "$here/../../Cargo.toml" -p sisters
fi
sisters=$(realpath "${1:-$here/../../target/release/sisters}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# A palette makes a picture a third of the size.
shoot() {
    name=$1
    shift
    "$sisters" "$@" --lang "${lang:-en}" --screenshot shot.png
    convert shot.png +dither -colors 255 -strip "PNG8:$here/$name.png"
}

shoot viewer --at 396
shoot crowd --scenario crowd --agents 10000 --at 200

cargo run --quiet --manifest-path "$here/../../crates/ai-bevy/Cargo.toml" --features debug --example squad -- \
    --frames 2400 --record squad.rec
set -- inspect squad.rec --size 1280x720 --agent Boris --at 1540
shoot debugger "$@"
shoot debugger-heat "$@" --heat runs
(lang=zh && shoot debugger-zh "$@")

"$sisters" graph "$here/../../crates/ai-debug/examples/boss/boss.scxml" >"$here/boss.svg"

# A sister who takes no notice of the elder, in the tree only.
"$sisters" export brains >/dev/null
sed -i.old 's/SeesElder/Scolded/' brains/sister.xml
set -- --brain sister=brains/sister.xml
tick=$("$sisters" compare --seed 0 --json "$@" | sed 's/.*"tick":\([0-9]*\).*/\1/')
shoot difference --at $((tick + 1)) "$@"

"$here/record-editor.py" "$sisters" "$here/editor.gif"

# She acts innocent, sneaks an apple, runs and is caught.
for tick in $(seq 126 2 216); do
    "$sisters" --lang en --screenshot "frame-$((1000 + tick)).png" --at "$tick"
done
convert frame-1130.png frame-1180.png frame-1210.png -append +dither -colors 255 palette.gif
convert -delay 16 frame-*.png +dither -remap palette.gif -layers Optimize "$here/viewer.gif"
