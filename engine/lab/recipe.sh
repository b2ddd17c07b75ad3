#!/bin/sh
# Makes a network from nothing but the engine's own games. Run it from the repository's root.
# With the defaults, an empty training/ and no interruption, it makes engine/outpost.nnue.
# It can be stopped and run again: generation resumes. LAB_THREADS sets the number of threads,
# and POSITIONS the size of the last stage.
set -eu

cargo build --release -p outpost-lab
lab() { nice -n 19 target/release/outpost-lab "$@"; }

# The hand-written evaluation teaches the first network.
lab datagen training/deep.bin --seed 2 --nodes 600 --positions 1600000
lab datagen training/shallow.bin --seed 3 --nodes 120 --positions 2200000
lab train training/deep.bin training/shallow.bin --epochs 8 --rate 0.002 --decay 0.2 \
    --output training/first.nnue

# A network plays as well for each node and twice as fast, so networks make the rest.
lab datagen training/network.bin --seed 4 --nodes 300 --positions 1400000 \
    --network training/first.nnue
lab train training/deep.bin training/shallow.bin training/network.bin --epochs 16 \
    --output training/second.nnue
lab datagen training/last.bin --seed 5 --nodes 400 --positions "${POSITIONS:-550000}" \
    --network training/second.nnue
lab train training/deep.bin training/shallow.bin training/network.bin training/last.bin \
    --output training/outpost.nnue
lab tune training/deep.bin training/network.bin --foresight 0.8 --output training/weights.rs

echo "To adopt the network, copy training/outpost.nnue to engine/."
echo "training/weights.rs can replace engine/src/eval/weights.rs, which changes the next run's games."
