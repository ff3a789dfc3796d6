// Debian's browsers, under Playwright.

import { type Browser, chromium, firefox } from "playwright-core";

export function launch(name = "chromium"): Promise<Browser> {
  // This channel drives an ordinary Firefox, through WebDriver BiDi.
  if (name === "firefox") return firefox.launch({ channel: "moz-firefox", executablePath: "/usr/bin/firefox-esr" });
  return chromium.launch({ executablePath: "/usr/bin/chromium" });
}
