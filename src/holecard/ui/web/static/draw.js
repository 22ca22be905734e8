// Draws the server's state. Markup comes only from the server, which escapes all text in it.
export const $ = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const TALLEST_PILE = 10;
const lastBeat = (cards) => Math.max(-1, ...cards.map((card) => card.beat ?? -1));

// Totals and results wait for their cards. The buttons never do.
function after(beat, element, className = "late") {
  if (beat >= 0) {
    element.classList.add(className);
    element.style.setProperty("--beat", beat);
  }
  return element;
}

function drawSeat(seat, end) {
  const cards = seat.cards.map((card) => {
    const slot = make("div", { className: "slot", innerHTML: card.svg });
    return after(card.beat ?? -1, slot, card.turns ? "turned" : "dealt");
  });
  const note = make("p", {}, seat.note);
  if (seat.net) {
    const className = { "+": "good", "-": "bad" }[seat.net[0]] ?? "";
    note.append(" ", after(end, make("b", { className }, className ? seat.net : "tie")));
  }
  // Split hands have room only for their totals; a screen reader still hears "Hand 2".
  const [, name, total] = seat.title.match(/^(Hand \d: )?(.*)/);
  const title = after(lastBeat(seat.cards), make("h2", {}, make("span", { className: "unseen" }, name ?? ""), total));
  const properties = { className: "seat", style: `--cards: ${cards.length}`, ariaCurrent: seat.active ? "true" : null };
  return make("div", properties, title, make("div", { className: "cards" }, ...cards), note);
}

function drawFelt(state) {
  const end = lastBeat(state.seats.flatMap((seat) => seat.cards));
  const seats = state.seats.map((seat) => drawSeat(seat, end));
  $("dealer").replaceChildren(...seats.slice(0, 1));
  $("hands").replaceChildren(...seats.slice(1));
  const lines = state.message.map((line) => make("p", { className: line.tone }, line.text));
  $("message").replaceChildren(...lines.map((line) => after(end, line)));
  $("message").hidden = !seats.length && !lines.length;
  $("intro").hidden = !$("message").hidden;
  $("chips").textContent = state.chips;
  $("left").textContent = `${state.shoe.left} cards left`;
  $("depth").value = state.shoe.left / state.shoe.full;
  $("rules").textContent = state.rules;
}

function drawMove({ move, key, meaning }) {
  const button = make("button", { title: meaning }, `${move} `, make("kbd", {}, key.toUpperCase()));
  Object.assign(button.dataset, { move, key });
  return button;
}

export function drawBet(state, bet) {
  const again = state.lastBet > 0 && state.lastBet <= state.most;
  const amount = (bet || state.lastBet).toLocaleString("en");
  $("stake").textContent = bet ? `Deal ${amount}` : again ? `Repeat ${amount}` : "Deal";
  $("deal").disabled = !bet && !again;
  $("clear").disabled = !bet;
  const pile = [];
  let rest = bet;
  for (const chip of [...$("rack").children].reverse()) {
    const value = Number(chip.dataset.value);
    chip.disabled = bet + value > state.most;
    for (; rest >= value && pile.length < TALLEST_PILE; rest -= value) {
      pile.push(make("span", { className: "chip" }, value));
      pile.at(-1).dataset.value = value;
    }
  }
  $("pile").replaceChildren(...pile);
}

export function draw(state) {
  drawFelt(state);
  $("moves").replaceChildren(...state.moves.map(drawMove));
  const between = state.lesson ? "taught" : state.ending ? "ended" : "betting";
  const phase = state.moves.length ? "playing" : between;
  for (const group of $("controls").children) group.hidden = group.id !== phase;
  $("ending").innerHTML = state.ending ?? "";
  $("lesson").hidden = !state.lesson;
  $("guide").hidden = Boolean(state.lesson);
  $("lesson-title").textContent = state.lesson?.title ?? "";
  $("lesson-text").innerHTML = state.lesson?.html ?? "";
  $("coach").ariaChecked = state.coached;
  $("grade").textContent = state.grade?.text ?? "";
  $("grade").className = state.grade?.tone ?? "";
  const then = phase === "playing" ? `${state.moves.map(({ move }) => move).join(" or ")}?` : `You have ${state.chips} chips.`;
  $("spoken").textContent = `${state.spoken} ${then} ${$("ending").innerText}`;
}
