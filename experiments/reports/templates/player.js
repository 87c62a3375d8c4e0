"use strict";
// Steps through each fight. A position is how many lines have been told; all words come from the page.
const PACE = 900; // milliseconds for each line, when playing
const KEYS = {
  ArrowLeft: "line-", ArrowRight: "line+", PageUp: "round-", PageDown: "round+", Home: "start", End: "end", " ": "play",
};
const numbers = new Intl.NumberFormat(document.documentElement.lang);

for (const fight of document.querySelectorAll(".fight")) {
  const one = (selector) => fight.querySelector(selector);
  const all = (selector) => [...fight.querySelectorAll(selector)];
  const { opening, most, lines, openings } = JSON.parse(one("script").textContent);
  const tokens = all(".board .token"), rows = all(".roster tbody tr"), items = all(".log li");
  const slider = one("input"), play = one("[data-go=play]"), log = one(".log"), aim = one(".board .aim");
  const cast = one(".cast"), when = one(".now b"), what = one(".now span"), welcome = [when.textContent, what.textContent];
  const roundEnds = lines.flatMap(([round], index) => (lines[index + 1]?.[0] === round ? [] : [index + 1]));
  let position = 0, timer = null;

  const draw = (count) => {
    const poses = [...opening];
    for (const [, , , changes] of lines.slice(0, count)) for (const [index, pose] of changes) poses[index] = pose;
    const [, actor, target] = lines[count - 1] ?? [0, -1, -1];
    poses.forEach(([x, y, hp, status, condition], index) => {
      for (const element of [rows[index], tokens[index]].filter(Boolean)) {
        element.dataset.status = status;
        element.classList.toggle("actor", index === actor);
        element.classList.toggle("aimed", index === target);
        element.querySelector(".left").setAttribute("stroke-dasharray", `${Math.max(0, hp / most[index])} 1`);
      }
      rows[index].querySelector(".hp").textContent = numbers.format(hp);
      rows[index].querySelector(".condition").textContent = condition;
      if (tokens[index]) tokens[index].style.transform = `translate(${x}px,${y}px)`;
    });
    for (const [door, line] of openings) all(".board .door")[door].classList.toggle("open", count >= line);
    const [[x1, y1], [x2, y2]] = actor >= 0 && target >= 0 ? [poses[actor], poses[target]] : [[0, 0], [0, 0]];
    for (const [name, value] of Object.entries({ x1, y1, x2, y2 })) aim?.setAttribute(name, value);
  };

  const show = (wanted) => {
    items[position - 1]?.removeAttribute("aria-current");
    slider.value = position = Math.max(0, Math.min(lines.length, wanted));
    draw(position);
    const item = items[position - 1], round = item?.closest("details");
    const told = item?.matches(".opens") ? "" : item?.textContent;
    [when.textContent, what.textContent] = item ? [round.firstElementChild.textContent, told] : welcome;
    if (item) {
      round.open = true;
      item.setAttribute("aria-current", "step");
    }
    const row = rows[lines[position - 1]?.[1]];
    if (row) cast.scrollTop = row.offsetTop - cast.clientHeight / 2;
    log.scrollTop = item ? (told ? item : round).offsetTop - log.clientHeight / 2 : 0;
  };

  const togglePlay = () => {
    [play.textContent, play.dataset.other] = [play.dataset.other, play.textContent];
    if (timer) {
      timer = clearInterval(timer);
      return;
    }
    const next = () => {
      show((position % lines.length) + 1);
      if (position === lines.length) togglePlay();
    };
    timer = setInterval(next, PACE);
    next();
  };

  const jump = (wanted) => {
    if (timer) togglePlay();
    show(wanted);
  };
  const moves = {
    "line-": () => jump(position - 1),
    "line+": () => jump(position + 1),
    "round-": () => jump(roundEnds.filter((end) => end < position).pop() ?? 0),
    "round+": () => jump(roundEnds.find((end) => end > position) ?? position),
    start: () => jump(0),
    end: () => jump(lines.length),
    play: togglePlay,
  };

  for (const button of all("button")) button.addEventListener("click", moves[button.dataset.go]);
  for (const round of all(".log details")) round.open = true;
  slider.addEventListener("input", () => jump(Number(slider.value)));
  log.addEventListener("click", ({ target }) => {
    if (target.closest("li")) jump(items.indexOf(target.closest("li")) + 1);
  });
  fight.addEventListener("keydown", (event) => {
    const taken = event.altKey || event.ctrlKey || event.metaKey;
    if (!KEYS[event.key] || taken || (event.key === " " && event.target.matches("button, summary"))) return;
    event.preventDefault();
    moves[KEYS[event.key]]();
  });
  addEventListener("beforeprint", () => draw(lines.length));
  addEventListener("afterprint", () => draw(position));
  fight.classList.add("live");
  show(0);
}
