// The tabs beside the machine.

import { element } from "./context";

const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function showTab(name: string): void {
  for (const tab of tabs) {
    const panel = element(tab.getAttribute("aria-controls") ?? "");
    panel.hidden = panel.id !== name;
    tab.ariaSelected = `${!panel.hidden}`;
    tab.tabIndex = panel.hidden ? -1 : 0;
  }
}

export function setUpTabs(): void {
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => showTab(tab.getAttribute("aria-controls") ?? ""));
    tab.addEventListener("keydown", ({ key }) => {
      const step = STEPS[key];
      const next = step ? tabs.at((index + step) % tabs.length) : undefined;
      next?.click();
      next?.focus();
    });
  });
}
