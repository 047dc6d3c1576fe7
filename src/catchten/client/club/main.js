// The club's page: joining, and the open tables.

import { api } from "../core/api.js";
import { button, byId, chips, el, refill } from "../core/dom.js";
import { confirm, showFault } from "../core/notices.js";
import "../core/page.js";
import { goToTable } from "../core/places.js";
import { poll } from "../core/poll.js";
import { prefer, prefs } from "../core/prefs.js";
import { chooseSetup, summary } from "../core/setup.js";
import { draftOf } from "../core/storage.js";
import { isolate, name, say } from "../core/words.js";
import { followEvening, goToNewTable } from "./follow.js";
import { asMember } from "./name.js";

/** @import { Lobby, OpenTable } from "../core/types.js" */

const isMember = byId("club").hasAttribute("data-member");

/** @param {Parameters<typeof api<"POST /api/club/join">>[1]} options */
async function join(options) {
  const joined = await api("POST /api/club/join", options);
  if (joined) {
    history.replaceState(null, "", location.pathname + location.search); // the key is private
    location.reload();
  }
  return joined;
}

/** The key of an invitation or of the organisers' link stands after the #. */
function followLink() {
  const key = location.hash.slice(1);
  if (key.startsWith("me-")) join({ body: { key }, refused: (refusal) => offerPass(key, refusal) });
  else if (key && isMember) join({ body: { key } });
  else if (key && byId("closed")) [byId("closed").hidden, byId("joining").hidden] = [true, false];
}
/**
 * A member's link cannot be taken back, so it is first said whose it is.
 * @param {string} key
 * @param {import("../core/types.js").Refusal} refusal
 */
async function offerPass(key, { code, fields, message }) {
  const asks = code === "become_member" || code === "become_one";
  const question = asks ? say(`club.${code}`, fields) : "";
  if (asks && (await confirm(say("club.is_it_you"), question, say("club.take_over")))) {
    return join({ body: { key, take_over: true } });
  }
  history.replaceState(null, "", location.pathname + location.search);
  if (!asks) byId("pass-fault").textContent = `${message}.`;
}

addEventListener("hashchange", followLink);
followLink();

if (!isMember) {
  const input = /** @type {HTMLInputElement} */ (byId("club-name"));
  const typed = draftOf(input);
  input.value ||= prefs.name;
  /** @param {boolean} take_over */
  const submit = async (take_over) => {
    /** @type {import("../core/connection.js").Refused} */
    const refused = async (refusal) => {
      if (refusal.code !== "take_over_name") return showFault("join-note", refusal);
      const question = say("club.take_over_about", refusal.fields);
      if (await confirm(say("club.is_it_you"), question, say("club.take_over"))) submit(true);
    };
    const body = { name: input.value, key: location.hash.slice(1), take_over };
    if (await join({ body, refused })) {
      typed.clear();
      prefer({ name: input.value });
    }
  };
  byId("joining").addEventListener("submit", (event) => {
    event.preventDefault();
    submit(false);
  });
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
    {},
    el("span", { class: "who", id: `table-${id}` }, ...who),
    button(say(yours ? "club.back_to" : "lobby.sit"), () => sit(id), attributes),
  );
}

/** @param {Lobby} lobby */
function draw({ tables, people }) {
  refill(byId("people"), name("club.here", people));
  refill(byId("tables"), ...tables.map(row), !tables.length && el("li", {}, say("club.no_tables")));
}

async function openTable() {
  let rated = false;
  /** @type {[boolean, string][]} */
  const kinds = [
    [false, say("club.friendly")],
    [true, say("club.rated")],
  ];
  const first = chips(say("club.kind"), kinds, rated, (chosen) => {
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

for (const evening of byId("club").dataset.entered?.split(" ") ?? []) {
  if (evening) followEvening(evening, goToNewTable);
}

if (byId("lobby")) {
  byId("quick").addEventListener("click", () => sit(null));
  byId("open-table").addEventListener("click", openTable);
  poll(() => api("GET /api/lobby"), draw);
}
