// The sound of a move, synthesised: a short knock that is lower for a capture and rings for a check.

import { settings } from "./settings";

let audio: AudioContext | undefined;

// Browsers allow sound only after a gesture.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => void (settings.value.sound && (audio ??= new AudioContext()).resume()));
}

export function soundMove(san: string): void {
  if (!audio || !san || !settings.value.sound) return;
  knock(audio, san.includes("x") ? 170 : 260, 0.09);
  if (/[+#]/.test(san)) knock(audio, 880, 0.25);
}

function knock(context: AudioContext, frequency: number, seconds: number): void {
  const end = context.currentTime + seconds;
  const tone = new OscillatorNode(context, { type: "triangle", frequency });
  const volume = new GainNode(context);
  volume.gain.setValueAtTime(0.3, context.currentTime).exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(context.destination);
  tone.start();
  tone.stop(end);
}
