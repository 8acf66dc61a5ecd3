// The projector's sounds, which are synthesised on the spot.

/** Semitones above middle C, when it starts and how long it rings, in seconds. */
type Note = [pitch: number, at: number, length: number];

const MIDDLE_C_HZ = 261.63;
const VOLUME = 0.16;

const TUNES = {
  arrival: [[19, 0, 0.12]],
  tick: [[7, 0, 0.18]],
  start: [
    [12, 0, 0.6],
    [19, 0, 0.6],
  ],
  result: [
    [16, 0, 0.12],
    [24, 0.08, 0.25],
  ],
  reveal: [
    [12, 0, 0.3],
    [7, 0.15, 0.3],
    [16, 0.3, 0.7],
  ],
  // In time with the podium's three steps.
  podium: [
    [0, 0, 0.7],
    [4, 1.5, 0.7],
    [7, 3, 0.2],
    [12, 3.15, 0.2],
    [16, 3.3, 0.2],
    [12, 3.45, 1.6],
    [19, 3.45, 1.6],
    [24, 3.45, 1.6],
  ],
} satisfies Record<string, Note[]>;

export type Tune = keyof typeof TUNES;

let audio: AudioContext | undefined;

/** Browsers allow sound only from within a press, or after one. Until this has been called from one, `play` is silent. */
export function resumeAudio(): void {
  audio ??= new AudioContext();
  void audio.resume().catch(() => undefined);
}

export function playTune(tune: Tune): void {
  if (audio?.state !== 'running') return;
  for (const [pitch, at, length] of TUNES[tune]) {
    const start = audio.currentTime + at;
    const wave = new OscillatorNode(audio, { type: 'triangle', frequency: MIDDLE_C_HZ * 2 ** (pitch / 12) });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(VOLUME, start + 0.01);
    envelope.gain.exponentialRampToValueAtTime(0.001, start + length);
    wave.connect(envelope).connect(audio.destination);
    wave.start(start);
    wave.stop(start + length);
  }
}
