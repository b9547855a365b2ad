// The transport: where we are in which reel, and every way to move.

const PAUSE = { least: 500, perLetter: 22, most: 4000 };
const SETTLE_MILLISECONDS = 400;
const STOPS = {
  turn: ["turn", "peace", "rest", "session"],
  round: ["round", "peace", "rest", "session"],
};

let reel = null;
let at = 0;
let nextStep = null;
let addressUpdate = null;

function show(position, wanted = reel) {
  if (wanted !== reel) {
    reel = wanted;
    drawChart(reel);
    drawMarks(reel);
    byId("scrubber").max = reel.last;
    byId("to-live").hidden = reel.number === 0;
  }
  at = clamp(position, 0, reel.last);
  const [step, frame] = [reel.steps[at], reel.frames[at]];
  const place = [frame.area, `session ${frame.session}`, frame.round && `round ${frame.round}`];
  fill(
    "where",
    place.filter(Boolean).map((words) => html("span", {}, words)),
  );
  fill("caption", telling(step));
  fill("permalink", `#${step.entry}`);
  byId("permalink").href = `#${step.entry}`;
  byId("scrubber").value = at;
  byId("scrubber").setAttribute("aria-valuetext", `Entry ${step.entry}`);
  byId("scrubber").style.setProperty("--played", shareOf(reel, at));
  drawScene(reel, at);
  drawRoster(frame);
  moveChart(reel, at);
  drawPanel(reel, at);
  // Browsers refuse to change the address many times a second.
  clearTimeout(addressUpdate);
  addressUpdate = setTimeout(
    () => history.replaceState(null, "", `#${step.entry}`),
    SETTLE_MILLISECONDS,
  );
}

function setPlaying(isPlaying) {
  clearTimeout(nextStep);
  const letters = reel.steps[at].text.join("").length;
  const pause = Math.min(PAUSE.least + letters * PAUSE.perLetter, PAUSE.most) / byId("speed").value;
  nextStep = isPlaying ? setTimeout(playOn, pause) : null;
  byId("play").setAttribute("aria-label", isPlaying ? "Pause" : "Play");
}

function playOn() {
  show(at + 1);
  setPlaying(at < reel.last);
}

function togglePlay() {
  if (!nextStep && at === reel.last) show(0);
  setPlaying(!nextStep);
}

function seek(position, wanted) {
  show(position, wanted);
  setPlaying(false);
}

function skip(direction, stops) {
  let position = at + direction;
  while (reel.steps[position] && !hasBeat(reel.steps[position], ...stops)) position += direction;
  seek(position);
}

/** An entry that this copy does not hold stands for the last one before it. */
function goToEntry(entry) {
  const holder = story.reels.findIndex((it) => it.steps.some((step) => step.entry === entry));
  const wanted = loadReel(Math.max(0, holder));
  seek(countUpTo(wanted.steps, entry) - 1, wanted);
}

const followAddress = () => goToEntry(Number(location.hash.slice(1)) || 0);

function changeSpeed(by) {
  const speed = byId("speed");
  speed.selectedIndex = clamp(speed.selectedIndex + by, 0, speed.length - 1);
}

const BUTTONS = {
  "back-round": () => skip(-1, STOPS.round),
  "back-turn": () => skip(-1, STOPS.turn),
  "back-action": () => seek(at - 1),
  play: togglePlay,
  "next-action": () => seek(at + 1),
  "next-turn": () => skip(1, STOPS.turn),
  "next-round": () => skip(1, STOPS.round),
  "to-live": () => seek(countUpTo(story.reels[0].steps, reel.after) - 1, loadReel(0)),
};
const KEYS = {
  ArrowLeft: ({ shiftKey }) => BUTTONS[shiftKey ? "back-turn" : "back-action"](),
  ArrowRight: ({ shiftKey }) => BUTTONS[shiftKey ? "next-turn" : "next-action"](),
  PageUp: BUTTONS["back-round"],
  PageDown: BUTTONS["next-round"],
  Home: () => seek(0),
  End: () => seek(reel.last),
  " ": togglePlay,
  "+": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};

document.addEventListener("keydown", (event) => {
  const pressesAButton = event.key === " " && event.target.matches("button");
  const isNotOurs =
    event.altKey || event.ctrlKey || event.metaKey || event.target.matches("select");
  if (!KEYS[event.key] || pressesAButton || isNotOurs) return;
  event.preventDefault();
  KEYS[event.key](event);
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link) goToEntry(Number(link.hash.slice(1)));
  // After a click or a tap, the space bar plays. It does not press that button again.
  if (event.detail) event.target.closest("button")?.blur();
});
for (const [id, press] of Object.entries(BUTTONS)) byId(id).addEventListener("click", press);
for (const tab of tabs) {
  tab.addEventListener("click", () => {
    openTab = tab;
    drawPanel(reel, at);
  });
}
byId("scrubber").addEventListener("input", (event) => seek(Number(event.target.value)));
byId("chart").addEventListener("click", (event) => {
  const { left, width } = byId("chart").getBoundingClientRect();
  seek(Math.round(((event.clientX - left) / width) * reel.last));
});
addEventListener("hashchange", followAddress);
followAddress();
