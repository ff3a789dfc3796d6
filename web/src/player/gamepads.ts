// Any gamepad as the joystick, by the buttons of the standard mapping.

import type { Input } from "./core";

const DEAD_ZONE = 0.5;
const [LEFT, DOWN, UP, RIGHT, START] = [14, 13, 12, 15, 9];
const FACE_BUTTONS = [0, 1, 2, 3];
/** Start's finger. Real pointers have small numbers. */
const POINTER = 0xffff_fffe;

/** Left, down, up, right, fire and Start. */
function controls({ axes: [x = 0, y = 0], buttons }: Gamepad): boolean[] {
  const held = (index: number): boolean => buttons[index]?.pressed ?? false;
  return [
    held(LEFT) || x < -DEAD_ZONE,
    held(DOWN) || y > DEAD_ZONE,
    held(UP) || y < -DEAD_ZONE,
    held(RIGHT) || x > DEAD_ZONE,
    FACE_BUTTONS.some(held),
    held(START),
  ];
}

function connected(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // Plain HTTP and frames from other sites have none.
    return [];
  }
}

export class Gamepads {
  readonly #held = [false, false, false, false, false, false];

  /** What has changed since the last call. Without the focus, everything is up. */
  poll(hasFocus: boolean): Input[] {
    const pads = hasFocus ? connected().map(controls) : [];
    return this.#held.flatMap((wasDown, control): Input[] => {
      const down = pads.some((pad) => pad[control]);
      this.#held[control] = down;
      if (down === wasDown) return [];
      if (control < this.#held.length - 1) return [{ joystick: { control, down } }];
      return [down ? { touch: { key: "NEWLINE", pointer: POINTER } } : { lift: POINTER }];
    });
  }
}
