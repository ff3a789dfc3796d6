// Making elements. Text is only ever added as text, never as markup.

type Child = Node | string;
type Attributes = Record<string, string | boolean | undefined>;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children);
  return element;
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function button(content: Child, onClick: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  const made = h("button", { type: "button", ...attributes }, content);
  made.addEventListener("click", () => void onClick());
  return made;
}

/** A filled shape on a square of side `size`, which screen readers pass over. */
export function shape(path: string, size: number, className: string): SVGElement {
  const make = (tag: string): SVGElement => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const attributes = { viewBox: `0 0 ${size} ${size}`, class: className, "aria-hidden": "true" };
  return fill(make("svg"), attributes, [fill(make("path"), { d: path, "fill-rule": "evenodd" }, [])]);
}

/** A character of the ZX81, from its eight rows of pixels. */
export function glyph(rows: number[]): SVGElement {
  const dots = rows.flatMap((row, y) =>
    [0, 1, 2, 3, 4, 5, 6, 7].filter((x) => (row << x) & 0x80).map((x) => `M${x} ${y}h1v1h-1z`),
  );
  return shape(dots.join(""), 8, "glyph");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
