// The alert's sound: two tones, every few seconds.

const EVERY_MS = 3_000;
const TONES = [880, 660];
const TONE_SECONDS = 0.25;

let audio;
let timer;

/** Whether the browser is holding the sound back, as it does until the page has been clicked. */
export const muted = () => Boolean(audio) && audio.state !== "running";

/** Get ready to sound. `onChange` is called whenever `muted` may have changed. */
export function prepare(onChange) {
  if (audio) return;
  audio = new AudioContext();
  audio.addEventListener("statechange", onChange);
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => audio.resume());
}

function sound() {
  if (muted()) return;
  TONES.forEach((frequency, index) => {
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    tone.connect(new GainNode(audio, { gain: 0.4 })).connect(audio.destination);
    tone.start(audio.currentTime + index * TONE_SECONDS);
    tone.stop(audio.currentTime + (index + 1) * TONE_SECONDS);
  });
}

export function ring(on) {
  if (on === Boolean(timer)) return;
  clearInterval(timer);
  timer = on ? setInterval(sound, EVERY_MS) : undefined;
  if (on) sound();
}
