// The scene: a map drawn one unit to a square, or a line-up where nobody has a square.

const WHOLE_MAP = { columns: 30, rows: 22 };
const LEAST_VIEW = { columns: 10, rows: 7 };
const MARGIN = 2;
const HAZARD_COLOURS = { "~": "#c2491a", "%": "#56742c", "^": "#6c6a70", v: "#020203" };
const tokens = new Map();
let drawnStay = null;

const isHere = (frame, card) => card.area === frame.area && !card.away;
const placedIn = (frame) => castOf(frame).filter(([, it]) => it.space && isHere(frame, it));
const stainsIn = (frame) => frame.stains.map((key) => frame.creatures[key]);
const centreOf = ([column, row, width = 1]) => [column + width / 2, row + width / 2];
const movedTo = (space) => `translate(${centreOf(space)})`;

function spacesIn(frame) {
  const creatures = placedIn(frame).map(([, card]) => card.space);
  const fires = frame.bonfires.map((bonfire) => bonfire.cell);
  return [...creatures, ...fires, ...stainsIn(frame).map((it) => it.stain_cell)].filter(Boolean);
}

/** A run of frames in one place. It is framed once, so that the map holds still. */
function stayAt(reel, at) {
  if (drawnStay?.reel === reel && drawnStay.first <= at && at <= drawnStay.last) return drawnStay;
  const { area, map } = reel.frames[at];
  const isSame = (frame) => frame?.area === area && frame.map === map;
  let [first, last] = [at, at];
  while (isSame(reel.frames[first - 1])) first--;
  while (isSame(reel.frames[last + 1])) last++;
  const ground = story.maps[map];
  const spaces = [...new Set(reel.frames.slice(first, last + 1).flatMap(spacesIn))];
  const columns = span(spaces, 0, ground?.rows[0].length, WHOLE_MAP.columns, LEAST_VIEW.columns);
  const rows = span(spaces, 1, ground?.rows.length, WHOLE_MAP.rows, LEAST_VIEW.rows);
  return { reel, first, last, ground, columns, rows };
}

/** The columns or rows to show: all of a small map, and of a large one where the action is. */
function span(spaces, axis, size = Infinity, whole, least) {
  if (size <= whole || (!spaces.length && size < Infinity)) return [0, size];
  const low = spaces.reduce((edge, it) => Math.min(edge, it[axis]), spaces[0]?.[axis] ?? 0);
  const high = spaces.reduce((edge, it) => Math.max(edge, it[axis] + (it[2] ?? 1)), 0);
  const start = clamp(low - MARGIN, 0, size - least);
  return [start, clamp(high + MARGIN, start + least, size)];
}

function columnName(column) {
  const letter = (index) => String.fromCharCode(97 + index);
  return (column < 26 ? "" : letter(Math.floor(column / 26) - 1)) + letter(column % 26);
}

function drawGround({ ground, columns: [left, right], rows: [top, bottom] }) {
  const outlines = new Map();
  const labels = [];
  for (let row = top; row < bottom; row++) {
    labels.push(svg("text", { class: "axis", x: left - 0.3, y: row + 0.5 }, row + 1));
    const symbols = [...(ground?.rows[row] ?? "")];
    symbols.slice(left, right).forEach((symbol, offset) => {
      outlines.set(symbol, `${outlines.get(symbol) ?? ""}M${left + offset} ${row}h1v1h-1z`);
    });
  }
  for (let column = left; column < right; column++) {
    labels.push(svg("text", { class: "axis", x: column + 0.5, y: top - 0.3 }, columnName(column)));
  }
  const hazards = Object.entries(ground?.legend ?? {}).map(([symbol, name]) => {
    const outline = { class: "hazard", d: outlines.get(symbol), fill: hazardColour(symbol) };
    return svg("path", outline, svg("title", {}, name));
  });
  const [width, height] = [right - left, bottom - top];
  const floor = svg("rect", { x: left, y: top, width, height, fill: "url(#flags)" });
  const walls = ["wall-edge", "walls"].map((it) => svg("path", { class: it, d: outlines.get("#") }));
  fill("ground", floor, hazards, walls, labels);
  byId("board").setAttribute("viewBox", [left - 0.6, top - 0.6, width + 0.9, height + 0.8]);
}

const hazardColour = (symbol) => HAZARD_COLOURS[symbol] ?? "#65487f";

function bonfireShape({ name, is_lit: isLit }, transform) {
  const flame = "M0 .3C-.36 .28-.3-.04-.14-.2C-.14-.08-.08-.05-.05-.08C-.1-.24-.02-.38.08-.46C.06-.24.3-.14.27.08C.25.24.14.3 0 .3z";
  return svg("g", { class: classes("bonfire", isLit && "lit"), transform },
    svg("title", {}, name),
    isLit && svg("circle", { class: "light", r: 2.4, fill: "url(#firelight)" }),
    svg("ellipse", { class: "ashes", cy: 0.31, rx: 0.34, ry: 0.1 }),
    isLit && svg("path", { class: "flame", d: flame }),
    isLit && svg("path", { class: "core", d: flame, transform: "translate(0 .13) scale(.55)" }),
    svg("path", { class: "sword", d: "M-.02 .3L.03-.42M-.09-.27L.13-.25" }));
}

function stainShape(owner) {
  const pool = "M-.36.1C-.4-.12-.2-.16-.1-.26S.2-.3.24-.14S.46.04.34.18S.1.26-.02.34S-.33.28-.36.1z";
  return svg("g", { class: "stain", transform: movedTo(owner.stain_cell) },
    svg("title", {}, `${owner.name}'s bloodstain`),
    svg("path", { d: pool }),
    svg("circle", { r: 0.55, fill: "url(#soullight)" }),
    svg("circle", { class: "soul", r: 0.09 }));
}

function strikeShape(frame, [attacker, target, outcome]) {
  const spaces = [attacker, target].map((key) => frame.creatures[key]?.space);
  if (!spaces.every(Boolean)) return null;
  const [from, to] = spaces.map(centreOf);
  return svg("g", { class: classes("strike", outcome.endsWith("hit") && "landed") },
    svg("path", { d: `M${from}L${to}` }),
    svg("circle", { cx: to[0], cy: to[1], r: spaces[1][2] * 0.54 }));
}

function tokenParts(card) {
  const title = svg("title", {}, `${card.name}: ${tellHealth(card)}`);
  if (!isAlive(card)) return [title, svg("path", { d: "M-.18-.18l.36.36m0-.36l-.36.36" })];
  const health = { class: "ring", r: 0.39, pathLength: 1, "stroke-dasharray": `${vigour(card)} 1` };
  const label = svg("text", {}, initials(card.name));
  return [title, svg("circle", { class: "disc", r: 0.39 }), svg("circle", health), label];
}

function tokenClass(frame, key, card) {
  return classes("token", card.state, card.is_hidden && "unseen", frame.turn === key && "acting");
}

/** Tokens are kept from frame to frame, so that they glide. */
function drawTokens(frame) {
  const placed = new Map(placedIn(frame));
  for (const [key, token] of tokens) {
    if (!placed.has(key) && tokens.delete(key)) token.remove();
  }
  for (const [key, card] of placed) {
    if (!tokens.has(key)) tokens.set(key, byId("tokens").appendChild(svg("g")));
    const token = tokens.get(key);
    const [x, y] = centreOf(card.space);
    token.style.transform = `translate(${x}px, ${y}px) scale(${card.space[2]})`;
    token.replaceChildren();
    const look = { class: tokenClass(frame, key, card), "--own": colourOf(key, card) };
    filled(token, { ...look, "data-square": card.square }, tokenParts(card));
  }
}

function drawLineUp(frame) {
  const piece = (shape, name) =>
    html("figure", {}, svg("svg", { viewBox: "-.5 -.5 1 1" }, shape), html("figcaption", {}, name));
  const side = (name) => castOf(frame)
    .filter(([, card]) => card.side === name && isHere(frame, card))
    .map(([key, card]) => {
      const look = { class: tokenClass(frame, key, card), "--own": colourOf(key, card) };
      return piece(svg("g", look, tokenParts(card)), card.name);
    });
  const fires = frame.bonfires.map((bonfire) => piece(bonfireShape(bonfire), bonfire.name));
  const rows = [side("foe"), fires, side("party")].filter((row) => row.length);
  fill("line-up", html("h2", {}, frame.area), rows.map((row) => html("div", {}, row)));
}

function drawLegend(frame, ground) {
  const item = (colour, words) => html("span", { "--own": colour }, words);
  fill("legend",
    frame.bonfires.map((it) => item(it.is_lit ? "#f0913a" : "#555", `Bonfire: ${it.name}`)),
    stainsIn(frame).map((it) => item("#6fe8a2", `${it.name}'s bloodstain`)),
    Object.entries(ground?.legend ?? {}).map(([symbol, name]) => item(hazardColour(symbol), name)));
}

function drawScene(reel, at) {
  const [frame, step, stay] = [reel.frames[at], reel.steps[at], stayAt(reel, at)];
  if (stay !== drawnStay) drawGround((drawnStay = stay));
  const hasBoard = Boolean(stay.ground) || placedIn(frame).length > 0;
  byId("board").toggleAttribute("hidden", !hasBoard);
  byId("line-up").hidden = hasBoard;
  if (hasBoard) fill("line-up");
  else drawLineUp(frame);
  fill("features",
    frame.bonfires.filter((it) => it.cell).map((it) => bonfireShape(it, movedTo(it.cell))),
    stainsIn(frame).filter((owner) => owner.stain_cell).map(stainShape));
  fill("strikes", (step.strikes ?? []).map((strike) => strikeShape(frame, strike)));
  drawTokens(frame);
  drawLegend(frame, stay.ground);
  fill("banner", hasBeat(step, "death") && html("span", {}, "Fallen"));
}
