#!/bin/sh
# Makes a network from nothing but the engine's own games. Run it from the repository's root.
# engine/outpost.nnue came from these stages, but its teachers had 128 neurons, so the bytes differ.
# It can be stopped and run again: generation resumes. LAB_THREADS sets the number of threads,
# and POSITIONS the size of the last stage.
set -eu

cargo build --release -p outpost-lab
mkdir -p training
cd training
lab() { nice -n 19 ../target/release/outpost-lab "$@"; }

# The hand-written evaluation teaches the first network.
lab datagen deep.bin --seed 2 --nodes 600 --positions 1600000
lab datagen shallow.bin --seed 3 --nodes 120 --positions 2200000
lab train deep.bin shallow.bin --epochs 8 --rate 0.002 --decay 0.2 --output 1.nnue

# A network plays as well for each node and twice as fast, so networks make the rest.
lab datagen by-1.bin --seed 4 --nodes 300 --positions 1400000 --network 1.nnue
lab train deep.bin shallow.bin by-1.bin --epochs 16 --output 2.nnue
lab datagen by-2.bin --seed 5 --nodes 400 --positions 550000 --network 2.nnue
lab train deep.bin shallow.bin by-1.bin by-2.bin --output 3.nnue
lab tune deep.bin by-1.bin --foresight 0.8 --output weights.rs

# From here on, the positions above are left out.
lab datagen by-3.bin --seed 11 --nodes 250 --positions 7400000 --network 3.nnue
lab datagen by-3-deep.bin --seed 12 --nodes 1500 --positions 1060000 --network 3.nnue
lab train by-3.bin --epochs 8 --output 4.nnue
lab datagen by-4.bin --seed 13 --nodes 250 --positions 10100000 --network 4.nnue
lab train by-3.bin by-3-deep.bin by-4.bin --epochs 8 --output 5.nnue
lab datagen by-5.bin --seed 15 --nodes 250 --positions "${POSITIONS:-6800000}" --network 5.nnue
lab train by-3.bin by-3-deep.bin by-4.bin by-5.bin --epochs 16 --output outpost.nnue

echo "To adopt the network, copy training/outpost.nnue to engine/."
echo "training/weights.rs can replace engine/src/eval/weights.rs, which changes the next run's games."
