// The ground: which squares are in view, and their walls and hazards. One unit is one square.

const WHOLE_MAP = { columns: 30, rows: 22 };
const LEAST_VIEW = { columns: 10, rows: 7 };
const MARGIN = 2;
const HAZARD_COLOURS = { "~": "#b83c12", "%": "#465f26", "^": "#45434a", v: "#020203" };
let drawnStay = null;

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
    labels.push(svg("text", { class: "axis", x: left - 0.3, y: row + 0.6 }, row + 1));
    const symbols = [...(ground?.rows[row] ?? "")];
    symbols.slice(left, right).forEach((symbol, offset) => {
      outlines.set(symbol, `${outlines.get(symbol) ?? ""}M${left + offset} ${row}h1v1h-1z`);
    });
  }
  for (let column = left; column < right; column++) {
    labels.push(svg("text", { class: "axis", x: column + 0.5, y: top - 0.17 }, columnName(column)));
  }
  const hazards = Object.entries(ground?.legend ?? {}).map(([symbol, name]) => {
    const d = outlines.get(symbol);
    const texture = svg("path", { d, fill: symbol === "^" ? "url(#points)" : "url(#ripples)" });
    return svg(
      "g",
      { class: "hazard" },
      svg("title", {}, name),
      svg("path", { d, fill: hazardColour(symbol) }),
      texture,
    );
  });
  const [width, height] = [right - left, bottom - top];
  const floor = svg("rect", { x: left, y: top, width, height, fill: "url(#flags)" });
  const walls = ["wall-edge", "walls"].map((it) =>
    svg("path", { class: it, d: outlines.get("#") }),
  );
  fill("ground", floor, hazards, walls, labels);
  byId("board").setAttribute("viewBox", [left - 0.6, top - 0.6, width + 0.9, height + 0.8]);
}

const hazardColour = (symbol) => HAZARD_COLOURS[symbol] ?? "#65487f";
