// Debian's browsers, under Playwright.

import { type Browser, chromium } from "playwright-core";

export async function launch(name = "chromium"): Promise<Browser> {
  if (name !== "firefox") return chromium.launch({ executablePath: "/usr/bin/chromium" });
  // This channel drives an ordinary Firefox by WebDriver BiDi. Later Playwrights send a command that the ESR lacks.
  const { firefox } = await import("playwright-for-firefox");
  const browser: unknown = await firefox.launch({ channel: "moz-firefox", executablePath: "/usr/bin/firefox-esr" });
  return browser as Browser;
}
