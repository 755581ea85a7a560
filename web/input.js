// What the canvas needs of the browser: its keys, a keyboard on the screen, and leave to make sound.

const GESTURES = ["pointerup", "touchend", "keydown"];
// A field that is empty reports no Backspace.
const PADDING = "  ";

export function claimInput(canvas, wake) {
  const isTheBrowsers = ({ key, ctrlKey, metaKey, altKey, shiftKey }) =>
    ["F11", "F12"].includes(key) ||
    (altKey && !ctrlKey && key.startsWith("Arrow")) ||
    ((ctrlKey || metaKey) && (/^[cvxl]$/i.test(key) || (shiftKey && /^[ijr]$/i.test(key))));
  canvas.addEventListener("keydown", (event) => isTheBrowsers(event) || event.preventDefault());
  canvas.addEventListener("keydown", (event) => event.key === "F11" && event.stopImmediatePropagation());
  for (const type of ["contextmenu", "wheel", "auxclick", "touchstart"]) {
    canvas.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
  for (const type of ["copy", "cut", "paste", "visibilitychange"]) document.addEventListener(type, wake);
}

// Sound may start only at a gesture, and the program opens its device before any.
export function startSoundAtFirstGesture() {
  const Original = AudioContext;
  globalThis.AudioContext = class extends Original {
    constructor(...options) {
      super(...options);
      for (const type of GESTURES) addEventListener(type, () => this.state === "suspended" && this.resume().catch(() => {}), true);
    }
  };
}

// Only a field of the page's own brings up a phone's keyboard. Returns the function that shows it.
export function screenKeyboard(field, canvas, send) {
  let [before, isWanted] = [PADDING, false];
  const reset = () => (before = field.value = PADDING);
  field.addEventListener("input", (event) => {
    const [was, now] = [[...before], [...field.value]];
    let same = 0;
    while (same < was.length && was[same] === now[same]) same++;
    send({ Typed: { erased: was.length - same, text: now.slice(same).join("") } });
    before = field.value;
    if (!event.isComposing) reset();
  });
  field.addEventListener("keydown", (event) => event.key === "Enter" && send("Enter"));
  // A tablet may have real keys, and those that type nothing are the program's.
  for (const type of ["keydown", "keyup"]) {
    field.addEventListener(type, (event) => {
      if (!/^(Escape|Tab|Home|End|Delete|Arrow.*)$/.test(event.key)) return;
      event.preventDefault();
      canvas.dispatchEvent(new KeyboardEvent(type, event));
    });
  }
  // A touch gives the canvas the focus, and some browsers give it back only during a gesture.
  canvas.addEventListener("touchend", () => isWanted && (reset(), field.focus()));
  return (wanted) => {
    isWanted = wanted;
    reset();
    (wanted ? field : canvas).focus();
  };
}
