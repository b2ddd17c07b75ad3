//! Maia's network: six residual blocks of 64 filters, a policy head and a value head.

use std::{fs::File, path::Path};

use ndarray::{Array1, Axis, Zip, s};
use shakmaty::{Move, Position};

use crate::{
    file::{self, BlockWeights, LoadError},
    history::{INPUT_PLANES, PositionHistory},
    layers::{Conv, Dense, Neighbourhoods, Planes, SQUARES, relu, softmax},
    policy::{self, POLICY_PLANES},
    value::Odds,
};

const BLOCKS: usize = 6;
const FILTERS: usize = 64;
const GATE_WIDTH: usize = 8;
const VALUE_FILTERS: usize = 32;
const VALUE_WIDTH: usize = 128;

pub struct MaiaNetwork {
    input: Conv,
    blocks: Vec<ResidualBlock>,
    policy_hidden: Conv,
    policy_output: Conv,
    value_conv: Conv,
    value_hidden: Dense,
    value_output: Dense,
    input_scratch: Neighbourhoods,
    scratch: Neighbourhoods,
}

pub struct Prediction {
    /// Every legal move with its probability, least likely first.
    pub moves: Vec<(Move, f32)>,
    pub odds: Odds,
}

impl MaiaNetwork {
    pub fn load(path: &Path) -> Result<Self, LoadError> {
        let file = file::read(File::open(path).map_err(LoadError::Open)?)?;
        if file.blocks.len() != BLOCKS {
            return Err(LoadError::NotMaia);
        }
        let value_inputs = VALUE_FILTERS * SQUARES;
        Ok(Self {
            input: Conv::normalised(&file.input, INPUT_PLANES, FILTERS, 9)?,
            blocks: file.blocks.iter().map(ResidualBlock::new).collect::<Result<_, _>>()?,
            policy_hidden: Conv::normalised(&file.policy_hidden, FILTERS, FILTERS, 9)?,
            policy_output: Conv::plain(&file.policy_output, FILTERS, POLICY_PLANES)?,
            value_conv: Conv::normalised(&file.value_conv, FILTERS, VALUE_FILTERS, 1)?,
            value_hidden: Dense::new(
                &file.value_hidden,
                &file.value_hidden_biases,
                value_inputs,
                VALUE_WIDTH,
            )?,
            value_output: Dense::new(
                &file.value_output,
                &file.value_output_biases,
                VALUE_WIDTH,
                3,
            )?,
            input_scratch: Neighbourhoods::new(INPUT_PLANES),
            scratch: Neighbourhoods::new(FILTERS),
        })
    }

    /// A `temperature` above 1 flattens the probabilities.
    pub fn predict(&mut self, history: &PositionHistory, temperature: f32) -> Prediction {
        let mut board = self.input.apply(self.input_scratch.of(&history.planes())).mapv_into(relu);
        for block in &self.blocks {
            block.apply(&mut board, &mut self.scratch);
        }
        Prediction { moves: self.policy(&board, history, temperature), odds: self.value(&board) }
    }

    fn policy(
        &mut self,
        board: &Planes,
        history: &PositionHistory,
        temperature: f32,
    ) -> Vec<(Move, f32)> {
        let hidden = self.policy_hidden.apply(self.scratch.of(board)).mapv_into(relu);
        let hidden = self.scratch.of(&hidden);
        let position = history.current();
        let moves = position.legal_moves();
        let logit = |&m: &Move| {
            let (square, plane) = policy::output_of(m, position.turn());
            self.policy_output.apply_at(hidden, square, plane) / temperature
        };
        let mut probabilities: Vec<f32> = moves.iter().map(logit).collect();
        softmax(&mut probabilities);
        let mut moves: Vec<_> = moves.into_iter().zip(probabilities).collect();
        moves.sort_by(|a, b| a.1.total_cmp(&b.1));
        moves
    }

    fn value(&self, board: &Planes) -> Odds {
        let by_channel: Array1<f32> =
            self.value_conv.apply(board).t().iter().copied().map(relu).collect();
        let hidden = self.value_hidden.apply(by_channel.view()).mapv_into(relu);
        let logits = self.value_output.apply(hidden.view());
        let mut odds = [logits[0], logits[1], logits[2]];
        softmax(&mut odds);
        let [win, draw, loss] = odds;
        Odds { win, draw, loss }
    }
}

/// Two convolutions, scaled and shifted by a gate that sees the whole board, plus their input.
struct ResidualBlock {
    first: Conv,
    second: Conv,
    squeeze: Dense,
    excite: Dense,
}

impl ResidualBlock {
    fn new(file: &BlockWeights) -> Result<Self, LoadError> {
        let gate = &file.gate;
        Ok(Self {
            first: Conv::normalised(&file.first, FILTERS, FILTERS, 9)?,
            second: Conv::normalised(&file.second, FILTERS, FILTERS, 9)?,
            squeeze: Dense::new(&gate.squeeze, &gate.squeeze_biases, FILTERS, GATE_WIDTH)?,
            excite: Dense::new(&gate.excite, &gate.excite_biases, GATE_WIDTH, 2 * FILTERS)?,
        })
    }

    fn apply(&self, board: &mut Planes, scratch: &mut Neighbourhoods) {
        let hidden = self.first.apply(scratch.of(board)).mapv_into(relu);
        let change = self.second.apply(scratch.of(&hidden));
        let means = change.sum_axis(Axis(0)) / SQUARES as f32;
        let gate = self.excite.apply(self.squeeze.apply(means.view()).mapv_into(relu).view());
        let scales = gate.slice(s![..FILTERS]).mapv(|x| 1.0 / (1.0 + (-x).exp()));
        Zip::from(board)
            .and(&change)
            .and_broadcast(&scales)
            .and_broadcast(gate.slice(s![FILTERS..]))
            .for_each(|x, change, scale, shift| *x = relu(scale * change + shift + *x));
    }
}
