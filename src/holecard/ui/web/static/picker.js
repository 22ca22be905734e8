// The dialog that starts a new game.
import { $ } from "./draw.js";
import { ask } from "./server.js";

const form = $("picker").querySelector("form");
const chosen = () => form.table.value || $("typed").value;

async function preview() {
  const rules = chosen();
  const answer = await ask(`table?${new URLSearchParams({ rules })}`);
  if (rules !== chosen()) return;
  $("preview").className = answer.html ? "" : "bad";
  if (answer.html) $("preview").innerHTML = answer.html;
  else $("preview").textContent = answer.error ?? "";
}

export function setUpPicker(start) {
  $("pick").onclick = () => {
    const rules = $("rules").textContent;
    $("own").checked = true;
    form.table.value = rules; // picks the named table, if this is one
    if (!form.table.value) $("typed").value = rules;
    $("picker").showModal();
    preview();
  };
  form.oninput = (event) => {
    if (event.target === $("typed")) $("own").checked = true;
    preview();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const error = await start(chosen());
    if (!error) $("picker").close();
  };
}
