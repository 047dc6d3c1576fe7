// The club's page: joining, and the open tables.

import { clearHash, hash } from "../core/address.js";
import { api } from "../core/api.js";
import { bound, button, chips } from "../core/controls.js";
import { confirm } from "../core/dialogs.js";
import { about } from "../core/page.js";
import { goToTable } from "../core/places.js";
import { poll } from "../core/poll.js";
import { prefer, prefs } from "../core/prefs.js";
import { el, mount, redraw } from "../core/render.js";
import { chooseSetup, summary } from "../core/setup.js";
import { Typed } from "../core/storage.js";
import { isolate, name, say } from "../core/words.js";
import { followEvening, goToNewTable } from "./follow.js";
import { asMember } from "./name.js";

/** @import { Lobby, OpenTable, Refusal } from "../core/types.js" */

const isMember = "member" in about;
const typed = new Typed("club-name");
let [passFault, joinFault] = ["", ""];
/** @type {Lobby | undefined} */
let lobby;

/** @param {Parameters<typeof api<"POST /api/club/join">>[1]} options */
async function join(options) {
  const joined = await api("POST /api/club/join", options);
  if (joined) {
    clearHash(); // the key is private
    location.reload();
  }
  return joined;
}

/** The key of an invitation, of the organisers' link or of a member's stands after the #. */
function followLink() {
  const key = hash();
  if (key.startsWith("me-")) join({ body: { key }, refused: (refusal) => offerPass(key, refusal) });
  else if (key && isMember) join({ body: { key } });
}

/**
 * A member's link cannot be taken back, so it is first said whose it is.
 * @param {string} key
 * @param {Refusal} refusal
 */
async function offerPass(key, { code, fields, message }) {
  const asks = code === "become_member" || code === "become_one";
  const question = asks ? say(`club.${code}`, fields) : "";
  if (asks && (await confirm(say("club.is_it_you"), question, say("club.take_over")))) {
    return join({ body: { key, take_over: true } });
  }
  clearHash();
  if (!asks) passFault = `${message}.`;
  redraw();
}

async function joinByName(take_over = false) {
  /** @param {Refusal} refusal */
  const refused = async ({ code, fields, message }) => {
    if (code !== "take_over_name") joinFault = message;
    else if (
      await confirm(
        say("club.is_it_you"),
        say("club.take_over_about", fields),
        say("club.take_over"),
      )
    ) {
      joinByName(true).then(redraw);
    }
  };
  const name = typed.text ?? prefs.name;
  if (await join({ body: { name, key: hash(), take_over }, refused })) {
    typed.clear();
    prefer({ name });
  }
}

function entrance() {
  const invited = "open" in about || (hash() && !hash().startsWith("me-"));
  const input = el("input", {
    id: "club-name",
    required: true,
    maxlength: 24,
    autocomplete: "nickname",
    "aria-describedby": "join-note",
    "aria-invalid": joinFault !== "" && "true",
    ...bound(typed.text ?? prefs.name, typed.set),
  });
  const note = {
    id: "join-note",
    class: joinFault ? "sentence fault" : "sentence",
    role: "status",
  };
  const form = el(
    "form",
    { class: "panel stack", onsubmit: () => joinByName() },
    el(
      "div",
      { class: "link" },
      el("label", { for: "club-name" }, say("club.your_name")),
      input,
      el("button", { class: "primary" }, say("home.join")),
    ),
    el("small", note, joinFault || say("club.join_about")),
  );
  return [
    passFault &&
      el("p", { id: "pass-fault", class: "panel fault sentence", role: "alert" }, passFault),
    !isMember && (invited ? form : el("p", { class: "panel" }, say("club.closed"))),
  ];
}

/** @param {string | null} table Null for a quick game. */
function sit(table) {
  asMember(isMember, async (name, callbacks) =>
    goToTable(await api("POST /api/lobby/seat", { body: { name, table }, ...callbacks })),
  );
}

/** @param {OpenTable} table */
function row({ id, setup, names, rated, yours }) {
  const free = name("club.free", setup.players - names.length);
  const facts = [free, rated && say("club.rated"), summary(setup, { bots: false })].filter(Boolean);
  const who = [el("b", {}, names.map(isolate).join(", ")), el("small", {}, facts.join(" · "))];
  const attributes = { "data-key": id, "aria-describedby": `table-${id}` };
  return el(
    "li",
    { key: id },
    el("span", { class: "who", id: `table-${id}` }, ...who),
    button(say(yours ? "club.back_to" : "lobby.sit"), () => sit(id), attributes),
  );
}

const tables = () => [
  el("h2", {}, say("club.tables")),
  button(say("club.quick"), () => sit(null), {
    class: "primary big",
    "aria-describedby": "quick-about",
  }),
  el("small", { id: "quick-about" }, say("club.quick_about")),
  button(say("club.open_table"), openTable),
  el("p", { class: "here", role: "status" }, lobby && name("club.here", lobby.people)),
  el(
    "ul",
    { id: "tables", class: "rows" },
    lobby?.tables.map(row),
    lobby?.tables.length === 0 && el("li", {}, say("club.no_tables")),
  ),
];

async function openTable() {
  let rated = false;
  /** @type {[boolean, string][]} */
  const kinds = [
    [false, say("club.friendly")],
    [true, say("club.rated")],
  ];
  const first = () =>
    chips(say("club.kind"), kinds, rated, (chosen) => {
      rated = chosen;
    });
  const words = { title: say("club.open_table"), done: say("club.open_table") };
  const setup = await chooseSetup(prefs.setup, { friends: true, first, ...words });
  if (!setup) return;
  asMember(isMember, async (name, callbacks) => {
    const body = { setup, name, rated, public: true };
    return goToTable(await api("POST /api/tables", { body, ...callbacks }));
  });
}

for (const evening of about.entered?.split(" ") ?? []) {
  if (evening) followEvening(evening, goToNewTable);
}

mount("entrance", entrance);
if (document.getElementById("lobby")) {
  mount("lobby", tables);
  poll(
    () => api("GET /api/lobby"),
    (answer) => {
      lobby = answer;
    },
  );
}
addEventListener("hashchange", followLink);
followLink();
