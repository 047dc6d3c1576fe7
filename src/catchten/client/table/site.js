// What a table's menu offers in place of the page's header, which the table hides.

import { button, linkButton } from "../core/controls.js";
import { closeDialog } from "../core/dialogs.js";
import { openSettings } from "../core/settings.js";
import { say } from "../core/words.js";

/**
 * A button that closes the menu.
 * @param {string} text
 * @param {() => unknown} act
 */
export const menuItem = (text, act) =>
  button(text, () => {
    closeDialog("menu");
    return act();
  });

/** What the page's header offers, for a page on which a table hides that. */
export function siteItems() {
  const languages = [...document.querySelectorAll(".site [hreflang]")].map((link) => {
    const [href, lang] = [link.getAttribute("href") ?? "", link.getAttribute("hreflang")];
    return linkButton(link.textContent ?? "", href, { lang, hreflang: lang });
  });
  return [menuItem(say("page.settings"), openSettings), languages];
}
