//! Lc0's weight file: gzip around one protobuf message. Only the fields that Maia uses are named.

use std::io::{self, Read};

use flate2::read::GzDecoder;
use prost::Message;

const MAGIC: u32 = 0x1c0;

/// A Maia net unpacks to under 2 MB.
const MAX_UNPACKED_BYTES: u64 = 8 << 20;

/// Why a file gives no network.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("it cannot be read: {0}")]
    Open(io::Error),
    #[error("it is cut short, or is not a gzip file")]
    Unpack,
    #[error("it is not an Lc0 weight file")]
    Parse,
    #[error("it is another kind of network than Maia's, and needs Lc0")]
    NotMaia,
}

pub fn read(file: impl Read) -> Result<Weights, LoadError> {
    let mut bytes = Vec::new();
    let mut unpacked = GzDecoder::new(file).take(MAX_UNPACKED_BYTES);
    unpacked.read_to_end(&mut bytes).map_err(|_| LoadError::Unpack)?;
    if unpacked.limit() == 0 {
        return Err(LoadError::NotMaia);
    }
    let net = Net::decode(bytes.as_slice()).map_err(|_| LoadError::Parse)?;
    if net.magic != MAGIC {
        return Err(LoadError::Parse);
    }
    if net.format != MAIA_FORMAT {
        return Err(LoadError::NotMaia);
    }
    Ok(net.weights)
}

/// 16-bit weights, the classic input planes, squeeze-and-excitation blocks, a convolutional policy
/// and a win-draw-loss value.
const MAIA_FORMAT: Format = Format {
    encoding: 1,
    network: NetworkFormat { input: 1, output: 2, structure: 4, policy: 2, value: 2 },
};

#[derive(Message)]
struct Net {
    #[prost(fixed32, tag = "1")]
    magic: u32,
    #[prost(message, required, tag = "4")]
    format: Format,
    #[prost(message, required, tag = "10")]
    weights: Weights,
}

#[derive(Message, PartialEq)]
struct Format {
    #[prost(int32, tag = "1")]
    encoding: i32,
    #[prost(message, required, tag = "2")]
    network: NetworkFormat,
}

#[derive(Message, PartialEq)]
struct NetworkFormat {
    #[prost(int32, tag = "1")]
    input: i32,
    #[prost(int32, tag = "2")]
    output: i32,
    #[prost(int32, tag = "3")]
    structure: i32,
    #[prost(int32, tag = "4")]
    policy: i32,
    #[prost(int32, tag = "5")]
    value: i32,
}

#[derive(Message)]
pub struct Weights {
    #[prost(message, required, tag = "1")]
    pub input: ConvWeights,
    #[prost(message, repeated, tag = "2")]
    pub blocks: Vec<BlockWeights>,
    #[prost(message, required, tag = "11")]
    pub policy_hidden: ConvWeights,
    #[prost(message, required, tag = "3")]
    pub policy_output: ConvWeights,
    #[prost(message, required, tag = "6")]
    pub value_conv: ConvWeights,
    #[prost(message, required, tag = "7")]
    pub value_hidden: Tensor,
    #[prost(message, required, tag = "8")]
    pub value_hidden_biases: Tensor,
    #[prost(message, required, tag = "9")]
    pub value_output: Tensor,
    #[prost(message, required, tag = "10")]
    pub value_output_biases: Tensor,
}

#[derive(Message)]
pub struct BlockWeights {
    #[prost(message, required, tag = "1")]
    pub first: ConvWeights,
    #[prost(message, required, tag = "2")]
    pub second: ConvWeights,
    #[prost(message, required, tag = "3")]
    pub gate: GateWeights,
}

#[derive(Message)]
pub struct GateWeights {
    #[prost(message, required, tag = "1")]
    pub squeeze: Tensor,
    #[prost(message, required, tag = "2")]
    pub squeeze_biases: Tensor,
    #[prost(message, required, tag = "3")]
    pub excite: Tensor,
    #[prost(message, required, tag = "4")]
    pub excite_biases: Tensor,
}

#[derive(Message)]
pub struct ConvWeights {
    #[prost(message, required, tag = "1")]
    pub weights: Tensor,
    #[prost(message, required, tag = "2")]
    pub biases: Tensor,
    #[prost(message, required, tag = "3")]
    pub means: Tensor,
    #[prost(message, required, tag = "4")]
    pub variances: Tensor,
    #[prost(message, required, tag = "5")]
    pub gammas: Tensor,
    #[prost(message, required, tag = "6")]
    pub betas: Tensor,
}

/// Little-endian 16-bit steps from `min` to `max`. The file does not store shapes.
#[derive(Message)]
pub struct Tensor {
    #[prost(float, tag = "1")]
    min: f32,
    #[prost(float, tag = "2")]
    max: f32,
    #[prost(bytes = "vec", tag = "3")]
    steps: Vec<u8>,
}

impl Tensor {
    /// Its values, if there are `count` of them.
    pub fn values(&self, count: usize) -> Result<Vec<f32>, LoadError> {
        let range = self.max - self.min;
        if self.steps.len() != 2 * count || !range.is_finite() {
            return Err(LoadError::NotMaia);
        }
        let value = |&step| self.min + range * (f32::from(u16::from_le_bytes(step)) / 65535.0);
        Ok(self.steps.as_chunks().0.iter().map(value).collect())
    }
}
