// Entries are plain forms. This sends them at a key press, in order, without making anyone wait.
const entries = [...document.querySelectorAll(".entry.open")];
const said = document.getElementById("said");
const settled = [];
let current = null;
let sending = Promise.resolve();
let unsent = 0;

function point(entry) {
  current?.classList.remove("current");
  current = entry;
  current?.classList.add("current");
  const target = entry ?? document.getElementById("more");
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "nearest" });
}

function mark(entry, isSettled) {
  if (entry.classList.contains("settled") === isSettled) return;
  entry.classList.toggle("settled", isSettled);
  if (isSettled) settled.push(entry);
  else settled.splice(settled.indexOf(entry), 1);
  const left = document.getElementById("left");
  if (left) left.textContent = Number(left.textContent) + (isSettled ? -1 : 1);
}

async function post(entry, action, body) {
  body.set("action", action);
  if (action === "undo") body.set("classes", entry.dataset.classes ?? "");
  const options = { method: "POST", body, headers: { Accept: "application/json" } };
  const reply = await fetch(location.href, options)
    .then((response) => response.json())
    .catch(() => ({ error: said.dataset.failed }));
  if (reply.classes) entry.dataset.classes = reply.classes;
  const problem = entry.querySelector(".errorlist");
  problem.textContent = reply.error;
  problem.hidden = !reply.error;
  if (reply.error) {
    mark(entry, action === "undo");
    point(entry);
  }
  unsent -= 1;
}

function send(entry, button) {
  const undoing = button.value === "undo";
  if (entry.classList.contains("settled") !== undoing) return;
  const words = entry.elements.words;
  if (button.value === "redact" && !words.value.trim()) return words.focus();
  const body = new FormData(entry);
  unsent += 1;
  sending = sending.then(() => post(entry, button.value, body));
  mark(entry, !undoing);
  said.textContent = button.dataset.name ?? button.textContent;
  entry.querySelector(".outcome .badge").textContent = button.dataset.name ?? "";
  const following = entries.slice(entries.indexOf(entry));
  point(following.find((one) => !one.classList.contains("settled")));
}

for (const entry of entries) {
  entry.addEventListener("submit", (event) => {
    event.preventDefault();
    send(entry, event.submitter);
  });
  entry.addEventListener("focusin", () => {
    current?.classList.remove("current");
    (current = entry).classList.add("current");
  });
}

for (const words of document.querySelectorAll(".entry [name=words]")) {
  const text = words.form.querySelector(".comment-text");
  words.form.addEventListener("pointerup", () => {
    const selection = getSelection();
    const chosen = selection.toString().replace(/\s+/g, " ").trim();
    const inText = [selection.anchorNode, selection.focusNode].every((node) => text.contains(node));
    if (!chosen || !inText) return;
    words.value = [...new Set([...words.value.split("|"), chosen])].filter(Boolean).join("|");
  });
  // Enter would press the form's first button, and release what was about to be redacted.
  words.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Escape") words.form.focus();
    if (event.key !== "Enter") return;
    event.preventDefault();
    words.form.requestSubmit(words.form.querySelector("[value=redact]"));
  });
}

if (entries.length) {
  point(entries[0]);
  // By position on the keyboard, so that the keys work whatever the input method.
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input")) return;
    const key = event.code.replace(/^(Digit|Numpad|Key)/, "");
    const at = current ? entries.indexOf(current) : entries.length;
    const button = /^\d$/.test(key) && current?.querySelector(`[data-key="${key}"]`);
    if (key === "J") point(entries[at + 1]);
    else if (key === "K") point(entries[Math.max(0, at - 1)]);
    else if (event.repeat) return;
    else if (key === "Z" && settled.length) settled.at(-1).querySelector("[value=undo]").click();
    else if (button) send(current, button);
    else return;
    event.preventDefault();
  });
  document.getElementById("more").addEventListener("click", async (event) => {
    event.preventDefault();
    const waited = unsent > 0;
    await sending;
    // A refusal that came meanwhile has drawn the focus to its entry, to be read first.
    if (!current?.querySelector(".errorlist:not([hidden])") || !waited) location.assign(event.target.href);
  });
  addEventListener("beforeunload", (event) => unsent && event.preventDefault());
}

const progress = document.getElementById("progress");
async function follow() {
  const run = await fetch(progress.dataset.url).then((response) => response.json()).catch(() => null);
  if (run && !run.running) return location.reload();
  if (run) {
    progress.querySelector("label").textContent = run.text;
    Object.assign(progress.querySelector("progress"), { max: run.max || 1, value: run.value });
  }
  setTimeout(follow, 1500);
}
if (progress) setTimeout(follow, 500);
