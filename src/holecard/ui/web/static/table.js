// Turns clicks and keys into requests. The server owns the game, and every rule of it.
import { $, draw, drawBet } from "./draw.js";
import { setUpPicker } from "./picker.js";
import { ask, warn, watch } from "./server.js";

const panels = [...document.querySelectorAll("[data-panel]")];
let state;
let bet = 0;
let waiting = false;
let hintAsked = false;
let clickWasSent = false;

async function fill(panel) {
  if (!panel.open || !panel.checkVisibility()) return;
  panel.classList.add("stale");
  const answer = await ask(`panel/${panel.dataset.panel}`);
  if (answer.turn !== state.turn) return;
  panel.lastElementChild.innerHTML = answer.html;
  panel.classList.remove("stale");
}

function showPanels() {
  $("panels").hidden = !state.coached && !hintAsked;
  $("panels").classList.toggle("passing", !state.coached);
  for (const panel of panels) panel.hidden = !state.coached && panel !== panels[0];
  return Promise.all(panels.map(fill));
}

// Enter then deals or goes on, and never makes a move.
function focusControls() {
  const primary = document.querySelector("#controls > :not([hidden]) .primary:enabled");
  (primary ?? $("controls")).focus({ preventScroll: true });
}

function setBet(amount) {
  bet = amount;
  drawBet(state, bet);
}

function show(answer) {
  warn(answer.error ?? answer.state?.trouble);
  if (!answer.state) return;
  state = answer.state;
  hintAsked = false;
  draw(state);
  setBet(state.moves.length || bet > state.most ? 0 : bet);
  showPanels();
  focusControls();
}

async function send(verb, value) {
  if (waiting || !state) return "busy";
  waiting = clickWasSent = true;
  const answer = await ask("do", { turn: state.turn, do: verb, value });
  waiting = false;
  if (verb === "bet" && !answer.error) bet = 0;
  if (verb !== "new" || answer.state) show(answer); // the picker shows its own errors
  return answer.error;
}

const clicks = {
  "[data-move]": (button) => send("move", button.dataset.move),
  ".chip": (button) => setBet(bet + Number(button.dataset.value)),
  "#all": () => setBet(state.most),
  "#clear": () => setBet(0),
  "#deal": () => send("bet", bet || state.lastBet),
  "#again": () => send("new", state.rules),
  "#coach": () => send("coach", state.coached ? "off" : "on"),
  "#leave": () => send("leave"),
  ".learn": () => send("learn"),
  ".close": (button) => button.closest("dialog").close(),
  "#ask": async () => {
    hintAsked = panels[0].open = true;
    await showPanels();
    panels[0].scrollIntoView({ block: "nearest" });
    $("spoken").textContent = panels[0].lastElementChild.innerText;
  },
  "#help": async () => {
    $("manual-text").innerHTML = (await ask("panel/rules")).html ?? "";
    $("manual").showModal();
    $("manual").scrollTop = 0;
  },
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  // The second click of a double click may land on a new button, for a new turn.
  if (!button || !state || (event.detail > 1 && clickWasSent)) return;
  clickWasSent = false;
  for (const [selector, act] of Object.entries(clicks)) if (button.matches(selector)) act(button);
  const tabbedTo = !event.detail && button === document.activeElement && !button.disabled;
  if (button.closest("#betting") && !tabbedTo) focusControls();
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  if (key === "enter" && !event.repeat && event.target.matches("button, summary")) return;
  const button = [...document.querySelectorAll("[data-key]")].find(
    (candidate) => candidate.dataset.key === key && candidate.checkVisibility(),
  );
  if (button) event.preventDefault();
  if (!event.repeat) button?.click();
});

const load = async () => show(await ask("state"));
for (const panel of panels) panel.ontoggle = () => fill(panel);
$("picker").onclose = focusControls;
setUpPicker((rules) => send("new", rules));
watch(load);
load();
