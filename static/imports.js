const MOST_FILES = 100; // Django's limit for one request

function showProgress(bar, done, total) {
  if (total) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
}

// A plain form gives no sign of progress while a large file is sent.
function sendWithProgress(form) {
  const notice = document.getElementById("upload-error");
  const uploading = document.getElementById("uploading");
  const button = form.querySelector("button");
  const stop = (message) => {
    Object.assign(notice, { textContent: message, hidden: false });
    uploading.hidden = true;
    button.disabled = false;
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const files = [...form.elements.files.files];
    const size = files.reduce((sum, file) => sum + file.size, 0);
    if (files.length > MOST_FILES) return stop(form.dataset.tooMany);
    if (size > Number(form.dataset.maxBytes)) return stop(form.dataset.tooLarge);
    const request = new XMLHttpRequest();
    request.open("POST", location.pathname);
    request.responseType = "document";
    request.upload.onprogress = ({ loaded, total }) =>
      showProgress(uploading.querySelector("progress"), loaded, total);
    request.onerror = () => stop(form.dataset.failed);
    request.onload = () => {
      if (request.status === 200) location.assign(request.responseURL);
      else stop(request.response?.getElementById("upload-error")?.textContent || form.dataset.failed);
    };
    notice.hidden = true;
    uploading.hidden = false;
    button.disabled = true;
    request.send(new FormData(form));
  });
}

async function follow(working) {
  const response = await fetch(working.dataset.url).catch(() => null);
  if (response?.redirected || response?.status === 404) return location.reload();
  if (response?.ok) {
    const status = await response.json();
    if (status.phase !== working.dataset.phase) return location.reload();
    working.querySelector("h2").textContent = status.text;
    showProgress(working.querySelector("progress"), status.done, status.total);
  }
  setTimeout(follow, 700, working);
}

function guardMapping(form) {
  // What is imported is what was previewed.
  form.addEventListener("input", () => {
    for (const button of form.querySelectorAll("[data-imports]")) button.hidden = true;
    document.getElementById("preview-again").classList.add("primary");
  });
  // A wide table has more fields than Django takes in one request, and most are empty.
  form.addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of [...formData]) if (value === "") formData.delete(name);
  });
}

for (const [id, start] of Object.entries({ upload: sendWithProgress, working: follow, mapping: guardMapping })) {
  const element = document.getElementById(id);
  if (element) start(element);
}
