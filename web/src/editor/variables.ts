// The list of BASIC's variables, and of registers at a stop in machine code. An array or a loop opens into its parts.

import { h } from "../dom";
import { element } from "../page/context";
import * as tools from "../page/tools";
import type { Zx81Player } from "../player/element";

const pair = (name: string, value: string): HTMLElement[] => [h("b", {}, name), h("span", {}, value)];
const plain = (name: string, value: string): HTMLElement => h("div", {}, ...pair(name, value));

/** Gives the function that brings the list up to date. */
export function listVariables(player: Zx81Player): () => void {
  const list = element("variables");
  /** By name. A row is kept, and with it the focus and whether it is open. */
  let rows = new Map<string, HTMLElement>();
  let shown = "";

  const row = ({ name, value, parts, moreParts }: tools.Variable): HTMLElement => {
    if (!parts) return plain(name, value);
    const old = rows.get(name);
    const details = old instanceof HTMLDetailsElement ? old : h("details", {}, h("summary"), h("div"));
    const more = moreParts ? [h("div", {}, `and ${moreParts} more`)] : [];
    details.firstElementChild?.replaceChildren(...pair(name, value));
    details.lastElementChild?.replaceChildren(...parts.map((part) => plain(...part)), ...more);
    return details;
  };
  const refresh = (): void => {
    element("registers").replaceChildren(...(player.view?.stop?.registers ?? []).map((it) => plain(...it)));
    const opened = [...rows].flatMap(([name, row]) => (row.hasAttribute("open") ? name : []));
    const variables = player.core && tools.variables(player.core, opened);
    if (!variables || JSON.stringify(variables) === shown) return;
    shown = JSON.stringify(variables);
    rows = new Map(variables.map((it) => [it.name, row(it)]));
    const focused = document.activeElement;
    list.replaceChildren(...rows.values());
    if (focused instanceof HTMLElement && list.contains(focused)) focused.focus({ preventScroll: true });
  };
  list.addEventListener("toggle", refresh, { capture: true });
  return refresh;
}
