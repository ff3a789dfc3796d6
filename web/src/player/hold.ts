// Buttons that act for as long as they are held.

/** The finger of the Space and Enter keys, and of a screen reader. Real pointers have small numbers. */
const KEYBOARD = 0xffff_ffff;
/** How long a screen reader's click, which has no down and up, holds a button. */
const CLICK_MS = 120;

/** Calls `act` as each finger, mouse or key goes down on the button, and as it comes up. */
export function onHold(button: HTMLButtonElement, act: (down: boolean, pointer: number) => void): void {
  button.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    button.setPointerCapture(event.pointerId);
    act(true, event.pointerId >>> 0);
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    button.addEventListener(type, (event) => act(false, event.pointerId >>> 0));
  }
  for (const type of ["keydown", "keyup"] as const) {
    button.addEventListener(type, (event) => {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      if (!event.repeat) act(type === "keydown", KEYBOARD);
    });
  }
  button.addEventListener("blur", () => act(false, KEYBOARD));
  button.addEventListener("click", (event) => {
    if (event.detail > 0) return;
    act(true, KEYBOARD);
    setTimeout(() => act(false, KEYBOARD), CLICK_MS);
  });
  // A long touch is a held key, not a call for a menu.
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}
