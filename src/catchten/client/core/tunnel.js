// Inviting over the internet, which only the owner of the computer can do.

import { api } from "./api.js";
import { button, faultLine, icon } from "./controls.js";
import { closeDialog, confirm, openDialog } from "./dialogs.js";
import { el } from "./render.js";
import { say } from "./words.js";

let [opening, fault] = [false, ""];

/** @param {"cloudflared" | "tailscale"} program */
async function openTunnel(program) {
  if (opening) return;
  [opening, fault] = [true, ""];
  /** @type {import("./connection.js").Refused} */
  const refused = ({ message }) => {
    fault = message;
  };
  const opened = await api("POST /api/tunnel", { body: { program }, slow: true, refused });
  opening = false;
  if (!opened) return;
  closeDialog("tunnels");
  dispatchEvent(new Event("opened"));
}

export async function offerTunnel() {
  const found = await api("GET /api/tunnel");
  if (!found) return;
  fault = "";
  const choices = () =>
    found.programs.map((one) =>
      el("button", { type: "button", id: one, onclick: () => openTunnel(one) }, [
        icon("friends"),
        el("b", {}, say(`tunnel.with.${one}`)),
        el("small", {}, say(`tunnel.about.${one}`)),
      ]),
    );
  const missing = Object.entries(found.downloads)
    .filter(([program]) => !found.programs.some((one) => one === program))
    .map(([program, href]) =>
      el(
        "p",
        {},
        say(`tunnel.get.${program}`),
        " ",
        el("a", { href, target: "_blank" }, href.slice(8)),
      ),
    );
  const view = () =>
    found.programs.length
      ? [
          el("p", {}, say("tunnel.opens")),
          el("div", { class: "tiles" }, choices()),
          el("p", { role: "status" }, opening && say("tunnel.opening")),
          faultLine("tunnel-fault", fault),
          missing,
        ]
      : [el("p", {}, say("tunnel.needs")), missing, button(say("tunnel.look_again"), offerTunnel)];
  openDialog("tunnels", say("tunnel.invite"), () => el("div", { class: "stack" }, view()));
}

export async function closeTunnel() {
  if (!(await confirm(say("tunnel.close"), say("tunnel.close_about")))) return;
  if (await api("POST /api/tunnel/close")) dispatchEvent(new Event("opened"));
}
