// The most text that the board reads at a time.

export const MAX_TEXT_MB = 10;
