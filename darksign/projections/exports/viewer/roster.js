// A card for each creature, in turn order when a fight is on.

function stat(label, field, value) {
  return html("div", {}, html("dt", {}, label), html("dd", { "data-field": field }, value));
}

function characterStats(card) {
  return html(
    "dl",
    {},
    stat("Estus", "estus", `${card.estus}/${card.max_estus}`),
    stat("Souls", "souls", figure(card.souls)),
    stat("Humanity", "humanity", figure(card.humanity)),
    stat("Hollowing", "hollowing", card.hollowing),
  );
}

function remarksOn(frame, card) {
  return [
    card.form === "human" && "human",
    card.state === "down" && "down",
    card.temp_hp > 0 && `${card.temp_hp} temporary HP`,
    ...card.notes,
    card.stain_souls > 0 && `${figure(card.stain_souls)} souls in a bloodstain`,
    card.area !== frame.area && `in ${card.area}`,
  ].filter(Boolean);
}

function creatureCard(frame, key, card) {
  const remarks = remarksOn(frame, card);
  const look = {
    class: classes("card", card.state, card.is_player ? "character" : "foe"),
    "aria-current": frame.turn === key && "true",
    "--own": colourOf(key, card),
    "--vigour": vigour(card),
  };
  return html(
    "li",
    look,
    html("h3", {}, card.name),
    html("span", { "data-field": "health" }, tellHealth(card)),
    html("div", { class: "bar" }),
    card.is_player && characterStats(card),
    remarks.length > 0 && html("p", {}, remarks.join(" · ")),
  );
}

function drawRoster(frame) {
  const place = ([key, card]) => {
    if (!card.is_player && !isAlive(card)) return frame.order.length + 2;
    const seat = frame.order.indexOf(key);
    return seat >= 0 ? seat : frame.order.length + !card.is_player;
  };
  const cast = castOf(frame).sort((one, other) => place(one) - place(other));
  fill(
    "roster",
    cast.map(([key, card]) => creatureCard(frame, key, card)),
  );
}
